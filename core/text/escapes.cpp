#include "core/text/escapes.h"

#include "core/base/unicode.h"

#include <charconv>
#include <cstdint>

namespace plandiff {

std::string unescapedOnce(std::string_view text) {
    constexpr std::size_t hexDigits = 4;
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text[at] == '\\' ? text.substr(at + 1) : std::string_view();
        const std::size_t named =
            rest.empty() ? std::string_view::npos : std::string_view("\"\\/nrt").find(rest.front());
        const char* digits = rest.data() + (rest.empty() ? 0 : 1);
        std::uint16_t unit = 0;
        if (named != std::string_view::npos) {
            plain += "\"\\/\n\r\t"[named];
            ++at;
        } else if (rest.size() > hexDigits && rest.front() == 'u' &&
                   std::from_chars(digits, digits + hexDigits, unit, 16).ptr == digits + hexDigits) {
            appendUtf8(plain, unit);
            at += 1 + hexDigits;
        } else {
            plain += text[at];
        }
    }
    return plain;
}

} // namespace plandiff
