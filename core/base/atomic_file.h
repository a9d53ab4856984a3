// Implemented in core/platform.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace plandiff {

/// Writes `content` whole or not at all: on failure it throws Error and an existing file stays as it was.
/// Refuses a target that is one of `inputs` under any name.
void writeFileAtomically(const std::filesystem::path& target, std::string_view content,
                         const std::vector<std::filesystem::path>& inputs);

} // namespace plandiff
