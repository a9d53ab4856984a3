#include "core/text/respelling.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <cmath>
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

std::optional<Respelling> trailing(std::string_view longer, std::string_view shorter) {
    constexpr std::string_view signs = "./\n ,;"; // in the order of Respelling
    if (longer.size() != shorter.size() + 1 || !longer.starts_with(shorter) ||
        signs.find(longer.back()) == std::string_view::npos) {
        return std::nullopt;
    }
    return static_cast<Respelling>(static_cast<std::size_t>(Respelling::TrailingDot) + signs.find(longer.back()));
}

/// `digits` divided by ten, `decimals` times.
struct PlainDecimal {
    std::uint64_t digits = 0;
    int decimals = 0;
};

/// Takes a number such as `1.5` off the front. It has at most 15 digits, which a double holds exactly.
std::optional<PlainDecimal> takeDecimal(std::string_view& text) {
    constexpr std::size_t mostDigits = 15;
    const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
    const auto points = static_cast<std::size_t>(std::ranges::count(number, '.'));
    if (points > 1 || number.size() == points || number.size() - points > mostDigits) {
        return std::nullopt;
    }
    PlainDecimal value{.decimals = points == 0 ? 0 : static_cast<int>(number.size() - number.find('.') - 1)};
    for (const char c : number) {
        value.digits = c == '.' ? value.digits : (value.digits * 10) + static_cast<std::uint64_t>(c - '0');
    }
    text.remove_prefix(number.size());
    return value;
}

/// `rest` times the powers of 2 and 5. With no such factor left in `rest`, equal quantities have equal members.
struct Factored {
    std::uint64_t rest = 0;
    int twos = 0;
    int fives = 0;
    bool operator==(const Factored&) const = default;
};

std::optional<Factored> quantityIn(std::string_view text) {
    constexpr std::array<std::string_view, 10> thousands{"n", "u", "m", "", "k", "M", "G", "T", "P", "E"};
    constexpr std::array<std::string_view, 6> binary{"Ki", "Mi", "Gi", "Ti", "Pi", "Ei"};
    const std::optional<PlainDecimal> number = takeDecimal(text);
    if (!number) {
        return std::nullopt;
    }
    Factored value{number->digits, -number->decimals, -number->decimals};
    if (const auto* unit = std::ranges::find(thousands, text); unit != thousands.end()) {
        const int tens = 3 * static_cast<int>(unit - std::ranges::find(thousands, ""));
        value.twos += tens;
        value.fives += tens;
    } else if (unit = std::ranges::find(binary, text); unit != binary.end()) {
        value.twos += 10 * static_cast<int>(unit - binary.begin() + 1);
    } else {
        return std::nullopt;
    }
    if (value.rest == 0) {
        return Factored();
    }
    for (; value.rest % 2 == 0; value.rest /= 2) {
        ++value.twos;
    }
    for (; value.rest % 5 == 0; value.rest /= 5) {
        ++value.fives;
    }
    return value;
}

/// A UUID, or the path of something in Azure.
bool isCaselessId(std::string_view text) {
    constexpr std::string_view uuid = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    constexpr std::string_view azure = "/subscriptions/";
    const auto fits = [](char wanted, char c) {
        return wanted == '-' ? c == '-' : isDigit(c) || (toLower(c) >= 'a' && toLower(c) <= 'f');
    };
    return std::ranges::equal(uuid, text, fits) || lowerCased(text.substr(0, azure.size())) == azure;
}

std::optional<Respelling> otherSpellingOfOneValue(std::string_view first, std::string_view second, Spelling spelling) {
    // A small m is a thousandth or a minute, and a bare number may be anything.
    const bool isQuantity = spelling == Spelling::Quantity || first.ends_with('i') || second.ends_with('i');
    if (const auto quantity = isQuantity ? quantityIn(first) : std::nullopt;
        quantity && quantity == quantityIn(second)) {
        return Respelling::Quantity;
    }
    const bool isDuration = spelling == Spelling::Duration || (isLower(first.back()) && isLower(second.back()) &&
                                                               !(first.ends_with('m') && second.ends_with('m')));
    if (const auto seconds = isDuration ? secondsIn(first) : std::nullopt; seconds && seconds == secondsIn(second)) {
        return Respelling::Duration;
    }
    if ((spelling == Spelling::CaselessId || isCaselessId(first)) &&
        std::ranges::equal(first, second, {}, toLower, toLower)) {
        return Respelling::CaseOfId;
    }
    return std::nullopt;
}

/// In `pattern`, 0 stands for a digit and ? for anything.
bool opensWith(std::string_view text, std::string_view pattern) {
    return text.size() >= pattern.size() &&
           std::ranges::equal(pattern, text.substr(0, pattern.size()), [](char wanted, char c) {
               return wanted == '?' || (wanted == '0' ? isDigit(c) : wanted == c);
           });
}

} // namespace

std::string_view nameOf(Respelling respelling) {
    constexpr std::array<std::string_view, 14> names{"the spelling of the quantity",
                                                     "the spelling of the duration",
                                                     "letter case",
                                                     "letter case",
                                                     "line endings",
                                                     "indentation",
                                                     "white space",
                                                     "quoting",
                                                     "a trailing dot",
                                                     "a trailing slash",
                                                     "a trailing newline",
                                                     "a trailing space",
                                                     "a trailing comma",
                                                     "a trailing semicolon"};
    return names.at(static_cast<std::size_t>(respelling));
}

std::optional<Respelling> respellingOf(std::string_view first, std::string_view second, Spelling spelling) {
    if (first == second || first.empty() || second.empty()) {
        return std::nullopt;
    }
    if (const std::optional<Respelling> extra =
            first.size() > second.size() ? trailing(first, second) : trailing(second, first)) {
        return extra;
    }
    if (const std::optional<Respelling> sameValue = otherSpellingOfOneValue(first, second, spelling)) {
        return sameValue;
    }
    // Most texts first differ in a letter or a digit, which none of the rest can account for.
    if (const auto [a, b] = std::ranges::mismatch(first, second); a != first.end() && b != second.end() &&
                                                                  isAlphanumeric(*a) && isAlphanumeric(*b) &&
                                                                  toLower(*a) != toLower(*b)) {
        return std::nullopt;
    }
    if (std::ranges::equal(first, second, {}, toLower, toLower)) {
        // 500m is half of one, and 500M half a billion.
        const bool areQuantities = quantityIn(first) && quantityIn(second);
        return areQuantities ? std::nullopt : std::optional(Respelling::LetterCase);
    }
    if (equalWithout(first, second, [](char c) { return c == '\r'; })) {
        return Respelling::LineEndings;
    }
    if (equalWithout(first, second, isSpace)) {
        return contains(first, "\n") && equalButForIndentation(first, second) ? Respelling::Indentation
                                                                              : Respelling::WhiteSpace;
    }
    if (equalWithout(first, second, [](char c) { return c == '"' || c == '\''; })) {
        return Respelling::Quoting;
    }
    return std::nullopt;
}

std::optional<double> secondsIn(std::string_view text) {
    using Unit = std::pair<std::string_view, double>;
    constexpr std::array<Unit, 6> milliseconds{
        {{"ms", 1}, {"s", 1e3}, {"", 1e3}, {"m", 6e4}, {"h", 36e5}, {"d", 864e5}}};
    std::optional<double> sum;
    while (!text.empty()) {
        const std::optional<PlainDecimal> number = takeDecimal(text);
        const std::string_view name(text.begin(), std::ranges::find_if_not(text, isLower));
        const auto* unit = std::ranges::find(milliseconds, name, &Unit::first);
        if (!number || unit == milliseconds.end() || (name.empty() && sum)) {
            return std::nullopt;
        }
        sum = sum.value_or(0) + (static_cast<double>(number->digits) * unit->second / std::pow(10, number->decimals));
        text.remove_prefix(name.size());
    }
    return sum ? std::optional(*sum / 1e3) : std::nullopt;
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
