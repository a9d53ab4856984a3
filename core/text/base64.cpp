#include "core/text/base64.h"

#include <openssl/evp.h>

#include <algorithm>

namespace plandiff {
namespace {

constexpr std::size_t digitsPerGroup = 4;
constexpr std::size_t narrowestWrap = 60; // MIME wraps at 76, PEM at 64 and Ruby at 60

bool isBase64Digit(char c) {
    return isAlphanumeric(c) || c == '+' || c == '/' || c == '-' || c == '_';
}

std::size_t skipWhile(std::string_view text, std::size_t at, bool (*holds)(char)) {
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
    std::string digits;
    std::ranges::copy_if(run, std::back_inserter(digits), isBase64Digit);
    digits.erase(0, skipped);
    std::ranges::replace(digits, '-', '+');
    std::ranges::replace(digits, '_', '/');
    const std::size_t size = digits.size() * 3 / digitsPerGroup;
    digits.append((digitsPerGroup - (digits.size() % digitsPerGroup)) % digitsPerGroup, 'A');

    std::string bytes(digits.size(), '\0');
    EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                    reinterpret_cast<const unsigned char*>(digits.data()), static_cast<int>(digits.size()));
    bytes.resize(size);
    return bytes;
}

} // namespace plandiff
