#include "core/fingerprint/scheme.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <array>

namespace plandiff {
namespace {

constexpr std::string_view keyedSuffix = "-hmac";
constexpr std::size_t hexDigits = 64;

} // namespace

std::string_view nameOf(Scheme scheme) {
    return std::array{"stable1", "strict1", "edits1", "edits2"}.at(static_cast<std::size_t>(scheme));
}

std::optional<Scheme> schemeNamed(std::string_view name) {
    for (const Scheme scheme : allSchemes) {
        if (name == nameOf(scheme)) {
            return scheme;
        }
    }
    return std::nullopt;
}

std::string Fingerprint::text() const {
    return concat(nameOf(scheme), keyed ? keyedSuffix : "", ":", hex);
}

Fingerprint parseFingerprint(std::string_view text) {
    const auto refusal = [](std::string_view cause) {
        return Error(ErrorKind::Usage, "", concat("the fingerprint ", cause),
                     "Give it whole, as `plandiff-cli fingerprint` prints it: its scheme, a colon, 64 digits.");
    };
    text = trimmed(text);
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) {
        throw refusal(text.empty() ? "is empty" : "names no scheme");
    }
    std::string_view name = text.substr(0, colon);
    const bool keyed = name.ends_with(keyedSuffix);
    name.remove_suffix(keyed ? keyedSuffix.size() : 0);
    const std::optional<Scheme> scheme = schemeNamed(name);
    if (!scheme) {
        throw refusal("names a scheme that this plandiff does not know");
    }
    const std::string_view hex = text.substr(colon + 1);
    if (hex.size() != hexDigits || hex.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
        throw refusal(hex.size() < hexDigits ? "is shortened" : "is not 64 hexadecimal digits");
    }
    return {*scheme, keyed, lowerCased(hex)};
}

} // namespace plandiff
