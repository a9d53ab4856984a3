// UTF-8 helpers, and the escaping that makes any text safe to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace plandiff {

inline constexpr char32_t invalidCharacter = 0xFFFFFFFF;

/// Decodes the character at `position` and steps over it. A bad byte gives `invalidCharacter`.
char32_t nextCharacter(std::string_view text, std::size_t& position);
void appendUtf8(std::string& text, char32_t character);
/// As `\uXXXX`, or two of them beyond U+FFFF.
void appendUnicodeEscape(std::string& text, char32_t character);
std::size_t characterCount(std::string_view text);

/// Controls, direction overrides and invisible characters.
bool isUnprintable(char32_t character);
/// One line of valid UTF-8, with unprintable characters and bad bytes written as escapes.
std::string printable(std::string_view text);
/// As `printable`, in double quotes, with quotes and backslashes escaped.
std::string inQuotes(std::string_view text);

} // namespace plandiff
