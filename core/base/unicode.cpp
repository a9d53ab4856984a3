#include "core/base/unicode.h"

#include "core/base/text.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>

namespace plandiff {
namespace {

void appendPrintable(std::string& out, std::string_view text, bool forQuotes) {
    static constexpr ByteSet plain([](char c) { return c >= ' ' && c <= '~'; });
    static constexpr ByteSet plainInQuotes([](char c) { return plain.contains(c) && c != '"' && c != '\\'; });
    const ByteSet& kept = forQuotes ? plainInQuotes : plain;
    out.reserve(out.size() + text.size() + 1);
    for (std::size_t position = 0; position < text.size();) {
        const std::size_t start = position;
        while (position < text.size() && kept.contains(text[position])) {
            ++position;
        }
        if (position > start) {
            out += text.substr(start, position - start);
            continue;
        }
        const char byte = text[position];
        const char32_t character = nextCharacter(text, position);
        if (byte == '"' || byte == '\\') {
            out.append("\\").push_back(byte);
        } else if (character == invalidCharacter) {
            out += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
        } else if (const std::size_t named = std::string_view("\n\r\t").find(byte); named != std::string_view::npos) {
            out += '\\';
            out += "nrt"[named];
        } else if (isUnprintable(character)) {
            appendUnicodeEscape(out, character);
        } else {
            out += text.substr(start, position - start);
        }
    }
}

} // namespace

char32_t nextCharacter(std::string_view text, std::size_t& position) {
    constexpr std::size_t longestCharacter = 4;
    const std::string_view next = text.substr(position, longestCharacter);
    const char* at = next.data();
    if (static_cast<unsigned char>(*at) >= 0x80 && utf8::find_invalid(next) == 0) {
        ++position;
        return invalidCharacter;
    }
    const char32_t character = utf8::unchecked::next(at);
    position = static_cast<std::size_t>(at - text.data());
    return character;
}

void appendUtf8(std::string& text, char32_t character) {
    utf8::unchecked::append(character, std::back_inserter(text));
}

void appendUnicodeEscape(std::string& text, char32_t character) {
    std::string encoded;
    appendUtf8(encoded, character);
    for (const std::uint16_t unit : utf8::utf8to16(encoded)) {
        text += fmt::format("\\u{:04x}", unit);
    }
}

std::size_t characterCount(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, isContinuationByte));
}

bool isUnprintable(char32_t character) {
    constexpr std::array<std::array<char32_t, 2>, 11> ranges{{
        {0x00, 0x1F},
        {0x7F, 0xA0}, // controls, and the no-break space that passes for a space
        {0xAD, 0xAD},
        {0x061C, 0x061C},
        {0x180E, 0x180E},
        {0x200B, 0x200F},
        {0x2028, 0x202F},
        {0x2060, 0x206F},
        {0xFEFF, 0xFEFF},
        {0xFFF9, 0xFFFF},
        {0xE0000, 0xE007F},
    }};
    return std::ranges::any_of(ranges,
                               [&](const auto& range) { return character >= range[0] && character <= range[1]; });
}

std::string printable(std::string_view text) {
    std::string out;
    appendPrintable(out, text, false);
    return out;
}

std::string inQuotes(std::string_view text) {
    std::string out = "\"";
    appendPrintable(out, text, true);
    out += '"';
    return out;
}

} // namespace plandiff
