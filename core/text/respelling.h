// Differences between two texts that are easy to miss, and easier to name than to show.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace plandiff {

/// How one value can be written in several ways.
enum class Spelling : std::uint8_t {
    None,
    Quantity,   ///< of Kubernetes: 0.5 and 500m, 1Gi and 1024Mi
    Duration,   ///< 48h and 172800, where a bare number is seconds
    CaselessId, ///< the server ignores letter case
};

enum class Respelling : std::uint8_t {
    // The two are one value.
    Quantity,
    Duration,
    CaseOfId,
    // The two only look alike, and the difference may matter.
    LetterCase,
    LineEndings,
    Indentation,
    WhiteSpace,
    Quoting,
    TrailingDot,
    TrailingSlash,
    TrailingNewline,
    TrailingSpace,
    TrailingComma,
    TrailingSemicolon,
};

constexpr bool isSameValue(Respelling respelling) {
    return respelling <= Respelling::CaseOfId;
}
/// As the subject of "differs": "letter case", "a trailing dot", "the spelling of the quantity".
std::string_view nameOf(Respelling respelling);

/// What differs, if that is all. Two texts are called one value only where the place has that `spelling`, or where
/// their form leaves no doubt: 1Gi and 1024Mi do, but 0.5 and 500m do not.
std::optional<Respelling> respellingOf(std::string_view first, std::string_view second,
                                       Spelling spelling = Spelling::None);

/// Of a duration such as `1h30m` or `7d`, or of a bare number.
std::optional<double> secondsIn(std::string_view text);

/// A date with a time of day, or seconds since 1970 or a finer unit, somewhere in the text.
bool holdsTime(std::string_view text);

} // namespace plandiff
