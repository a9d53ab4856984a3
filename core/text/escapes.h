#pragma once

#include <string>
#include <string_view>

namespace plandiff {

/// Undoes JSON's backslash escapes wherever they occur in any text, and leaves other backslashes.
std::string unescapedOnce(std::string_view text);

} // namespace plandiff
