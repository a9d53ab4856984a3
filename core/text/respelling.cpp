#include "core/text/respelling.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace plandiff {
namespace {

bool equalWithout(std::string_view first, std::string_view second, bool (*isDropped)(char)) {
    const auto kept = std::views::filter(std::not_fn(isDropped));
    return std::ranges::equal(first | kept, second | kept);
}

bool equalButForIndentation(std::string_view first, std::string_view second) {
    return std::ranges::equal(split(first, '\n'), split(second, '\n'), {}, trimmed, trimmed);
}

std::optional<std::string> trailing(std::string_view longer, std::string_view shorter) {
    constexpr std::array<std::pair<char, std::string_view>, 6> names{
        {{'.', "dot"}, {'/', "slash"}, {'\n', "newline"}, {' ', "space"}, {',', "comma"}, {';', "semicolon"}}};
    if (longer.size() != shorter.size() + 1 || shorter.empty() || !longer.starts_with(shorter)) {
        return std::nullopt;
    }
    const auto* found = std::ranges::find(names, longer.back(), &std::pair<char, std::string_view>::first);
    return found != names.end() ? std::optional(concat("a trailing ", found->second)) : std::nullopt;
}

/// In `pattern`, 0 stands for a digit and ? for anything.
bool opensWith(std::string_view text, std::string_view pattern) {
    return text.size() >= pattern.size() &&
           std::ranges::equal(pattern, text.substr(0, pattern.size()), [](char wanted, char c) {
               return wanted == '?' || (wanted == '0' ? isDigit(c) : wanted == c);
           });
}

} // namespace

std::optional<std::string> respellingOf(std::string_view first, std::string_view second) {
    if (first == second || first.empty() || second.empty()) {
        return std::nullopt;
    }
    if (std::optional<std::string> extra =
            first.size() > second.size() ? trailing(first, second) : trailing(second, first)) {
        return extra;
    }
    if (std::ranges::equal(first, second, {}, toLower, toLower)) {
        return "letter case";
    }
    if (equalWithout(first, second, [](char c) { return c == '\r'; })) {
        return "line endings";
    }
    if (equalWithout(first, second, isSpace)) {
        return contains(first, "\n") && equalButForIndentation(first, second) ? "indentation" : "white space";
    }
    if (equalWithout(first, second, [](char c) { return c == '"' || c == '\''; })) {
        return "quoting";
    }
    return std::nullopt;
}

bool holdsTime(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at);
        const auto digits = static_cast<std::size_t>(std::ranges::find_if_not(rest, isDigit) - rest.begin());
        const bool standsAlone =
            (at == 0 || !isAlphanumeric(text[at - 1])) && (digits == rest.size() || !isAlphanumeric(rest[digits]));
        // Ten digits from 15 to 21 span the years 2017 to 2039.
        const bool isEpoch =
            standsAlone && digits >= 10 && digits <= 19 && digits % 3 == 1 && rest >= "15" && rest < "22";
        const bool isPacked = standsAlone && digits == 14 && rest.starts_with("20");
        if (isEpoch || isPacked || opensWith(rest, "0000-00-00?00?00") || opensWith(rest, "00 ??? 0000 00:00")) {
            return true;
        }
        at += digits;
    }
    return false;
}

} // namespace plandiff
