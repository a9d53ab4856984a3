// Small string helpers. Case is ASCII only, whatever the locale.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace plandiff {

/// A range of bytes in UTF-8 text, on character boundaries.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
    bool operator==(const Span&) const = default;
};

inline std::string_view textAt(std::string_view text, Span span) {
    return text.substr(span.begin, span.end - span.begin);
}

/// In order, with those that touch joined.
std::vector<Span> merged(std::vector<Span> spans);
/// `spans` are merged already.
std::string withSpansReplaced(std::string_view text, const std::vector<Span>& spans, std::string_view replacement);

template <typename... Parts>
std::string concat(const Parts&... parts) {
    std::string text;
    (text.append(std::string_view(parts)), ...);
    return text;
}

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool isUpper(char c) {
    return c >= 'A' && c <= 'Z';
}
constexpr bool isLower(char c) {
    return c >= 'a' && c <= 'z';
}

/// The bytes that pass a test. On keys and certificates, comparisons defeat the processor's guesses and a table does
/// not.
class ByteSet {
public:
    constexpr explicit ByteSet(bool (*passes)(char)) {
        for (std::size_t byte = 0; byte < m_members.size(); ++byte) {
            m_members.at(byte) = passes(static_cast<char>(byte));
        }
    }
    constexpr bool contains(char c) const { return m_members[static_cast<unsigned char>(c)]; }

private:
    std::array<bool, 256> m_members{};
};

inline constexpr ByteSet alphanumerics([](char c) { return isDigit(c) || isUpper(c) || isLower(c); });
constexpr bool isAlphanumeric(char c) {
    return alphanumerics.contains(c);
}
/// Any byte of a character beyond ASCII counts, so that none is cut in two.
constexpr bool isWordByte(char c) {
    return isAlphanumeric(c) || static_cast<unsigned char>(c) >= 0x80;
}
constexpr bool isSpace(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}
constexpr char toLower(char c) {
    return isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr bool isContinuationByte(char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}
constexpr bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}
constexpr bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
    for (const std::string_view choice : choices) {
        if (text == choice) {
            return true;
        }
    }
    return false;
}

std::string lowerCased(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// Runs of digits compare as numbers, so `[2]` comes before `[10]`.
bool isNaturallyLess(std::string_view first, std::string_view second);

/// "1,996".
std::string grouped(std::size_t number);
/// "1 resource", "2 resources".
std::string counted(std::size_t number, std::string_view noun);
/// "a, b and c"; past `most` items, "a, b and 3 more".
std::string listed(const std::vector<std::string>& items, std::size_t most);

/// Lets a table of strings be searched with a view.
struct TextHash : std::hash<std::string_view> {
    using is_transparent = void;
};

std::uint64_t hashText(std::string_view text);
constexpr std::uint64_t mixHash(std::uint64_t seed, std::uint64_t more) {
    const std::uint64_t mixed = (seed * 0x9E3779B97F4A7C15ULL + more + 1) * 0xFF51AFD7ED558CCDULL;
    return mixed ^ (mixed >> 32U);
}

} // namespace plandiff
