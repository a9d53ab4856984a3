#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace plandiff::json {

/// The offset of the first byte that is not UTF-8, if there is one.
std::optional<std::size_t> findInvalidUtf8(std::string_view text);

} // namespace plandiff::json
