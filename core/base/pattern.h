#pragma once

#include <string_view>

namespace plandiff {

/// `*` is any run of characters, and all else is literal.
bool matchesPattern(std::string_view pattern, std::string_view text);

} // namespace plandiff
