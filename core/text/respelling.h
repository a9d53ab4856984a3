// Differences between two texts that are easy to miss, and easier to name than to show.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace plandiff {

/// "letter case", "line endings", "a trailing dot", if that is all that differs. It quotes no text.
std::optional<std::string> respellingOf(std::string_view first, std::string_view second);

/// A date with a time of day, or seconds since 1970 or a finer unit, somewhere in the text.
bool holdsTime(std::string_view text);

} // namespace plandiff
