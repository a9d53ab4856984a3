#include "core/base/unicode.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace plandiff {
namespace {

void appendHex(std::string& text, char32_t value, unsigned digits) {
    while (digits-- > 0) {
        text += "0123456789abcdef"[(value >> (4 * digits)) & 0xFU];
    }
}

void appendPrintable(std::string& out, std::string_view text, bool forQuotes) {
    out.reserve(out.size() + text.size() + 1);
    for (std::size_t position = 0; position < text.size();) {
        const char byte = text[position];
        if (byte >= ' ' && byte <= '~') {
            if (forQuotes && (byte == '"' || byte == '\\')) {
                out += '\\';
            }
            out += byte;
            ++position;
            continue;
        }
        const std::size_t start = position;
        const char32_t character = nextCharacter(text, position);
        if (character == invalidCharacter) {
            out += "\\x";
            appendHex(out, static_cast<unsigned char>(byte), 2);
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
    const auto lead = static_cast<unsigned char>(text[position++]);
    if (lead < 0x80) {
        return lead;
    }
    const std::size_t more = 1U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
    if (lead < 0xC2 || lead > 0xF4 || text.size() - position < more) {
        return invalidCharacter;
    }
    char32_t character = lead & (0x3FU >> more);
    for (const char byte : text.substr(position, more)) {
        if (!isContinuationByte(byte)) {
            return invalidCharacter;
        }
        character = (character << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    constexpr std::array<char32_t, 4> least{0, 0x80, 0x800, 0x10000};
    if (character < least.at(more) || character > 0x10FFFF || (character >= 0xD800 && character <= 0xDFFF)) {
        return invalidCharacter;
    }
    position += more;
    return character;
}

void appendUtf8(std::string& text, char32_t character) {
    if (character < 0x80) {
        text += static_cast<char>(character);
        return;
    }
    unsigned more = 1U + (character >= 0x800 ? 1U : 0U) + (character >= 0x10000 ? 1U : 0U);
    text += static_cast<char>((0xFF80U >> more) | (character >> (6 * more)));
    while (more-- > 0) {
        text += static_cast<char>(0x80U | ((character >> (6 * more)) & 0x3FU));
    }
}

void appendUnicodeEscape(std::string& text, char32_t character) {
    if (character >= 0x10000) {
        appendUnicodeEscape(text, 0xD800 + ((character - 0x10000) >> 10U));
        character = 0xDC00 + (character & 0x3FFU);
    }
    text += "\\u";
    appendHex(text, character, 4);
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
