// Fingerprint schemes and the text form `SCHEME[-hmac]:HEX`. See docs/fingerprints.md.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace plandiff {

enum class Scheme { Stable1, Strict1, Edits1, Edits2 };

inline constexpr std::array allSchemes{Scheme::Stable1, Scheme::Strict1, Scheme::Edits1, Scheme::Edits2};

/// The other schemes bind the whole plan.
constexpr bool bindsOnlyEdits(Scheme scheme) {
    return scheme == Scheme::Edits1 || scheme == Scheme::Edits2;
}

std::string_view nameOf(Scheme scheme);
std::optional<Scheme> schemeNamed(std::string_view name);

struct Fingerprint {
    Scheme scheme = Scheme::Stable1;
    bool keyed = false;
    std::string hex;

    std::string text() const;
    bool operator==(const Fingerprint&) const = default;
};

/// Ignores surrounding white space. Throws Error for an empty, shortened or unknown-scheme fingerprint.
Fingerprint parseFingerprint(std::string_view text);

} // namespace plandiff
