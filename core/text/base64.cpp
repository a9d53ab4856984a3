#include "core/text/base64.h"

#include <openssl/evp.h>

#include <algorithm>
#include <array>

namespace plandiff {
namespace {

constexpr std::size_t digitsPerGroup = 4;
constexpr std::size_t narrowestWrap = 60; // MIME wraps at 76, PEM at 64 and Ruby at 60

/// As a table, since comparisons on random text defeat the processor's guesses. Either alphabet gives the usual one.
constexpr std::array<char, 256> usualDigits = [] {
    std::array<char, 256> table{};
    for (const char c : std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/-_")) {
        table.at(static_cast<unsigned char>(c)) = c == '-' ? '+' : (c == '_' ? '/' : c);
    }
    return table;
}();

constexpr auto isBase64Digit = [](char c) { return usualDigits[static_cast<unsigned char>(c)] != 0; };

template <typename Holds>
std::size_t skipWhile(std::string_view text, std::size_t at, const Holds& holds) {
    return static_cast<std::size_t>(std::find_if_not(text.begin() + at, text.end(), holds) - text.begin());
}

} // namespace

std::vector<Span> findBase64(std::string_view text, std::size_t leastDigits) {
    std::vector<Span> runs;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t begin = at;
        for (std::size_t line = at;; at = line) {
            at = skipWhile(text, line, isBase64Digit);
            const bool fillsLine = at - line >= narrowestWrap;
            line = fillsLine ? skipWhile(text, at, isSpace) : at;
            if (line == at || line == text.size() || !isBase64Digit(text[line])) {
                break;
            }
        }
        if (at - begin >= leastDigits) {
            runs.push_back({begin, skipWhile(text, at, [](char c) { return c == '='; })});
        }
    }
    return runs;
}

std::string decodeBase64(std::string_view run, std::size_t skipped) {
    std::string digits(run);
    std::ranges::transform(digits, digits.begin(), [](char c) { return usualDigits[static_cast<unsigned char>(c)]; });
    std::erase(digits, '\0');
    digits.erase(0, skipped);
    const std::size_t size = digits.size() * 3 / digitsPerGroup;
    digits.append((digitsPerGroup - (digits.size() % digitsPerGroup)) % digitsPerGroup, 'A');

    std::string bytes(digits.size(), '\0');
    EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                    reinterpret_cast<const unsigned char*>(digits.data()), static_cast<int>(digits.size()));
    bytes.resize(size);
    return bytes;
}

} // namespace plandiff
