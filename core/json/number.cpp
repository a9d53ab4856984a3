#include "core/json/number.h"

#include "core/base/text.h"

#include <algorithm>

namespace plandiff::json {
namespace {

bool take(std::string_view& text, char wanted) {
    const bool found = text.starts_with(wanted);
    text.remove_prefix(found ? 1 : 0);
    return found;
}

std::string_view takeDigits(std::string_view& text) {
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, isDigit));
    text.remove_prefix(digits.size());
    return digits;
}

} // namespace

std::optional<NumberText> splitNumber(std::string_view token) {
    NumberText number;
    number.negative = take(token, '-');
    number.whole = takeDigits(token);
    if (number.whole.empty() || (number.whole.size() > 1 && number.whole.front() == '0')) {
        return std::nullopt;
    }
    if (take(token, '.')) {
        number.fraction = takeDigits(token);
        if (number.fraction.empty()) {
            return std::nullopt;
        }
    }
    if (take(token, 'e') || take(token, 'E')) {
        number.exponent = token;
        token.remove_prefix(token.starts_with('+') || token.starts_with('-') ? 1 : 0);
        if (takeDigits(token).empty()) {
            return std::nullopt;
        }
    }
    return token.empty() ? std::optional(number) : std::nullopt;
}

std::optional<std::string> canonicalNumber(const NumberText& number) {
    int exponent = 0;
    for (const char digit : number.exponent) {
        exponent = isDigit(digit) ? (exponent * 10) + (digit - '0') : 0;
        if (exponent > mostExponent) {
            return std::nullopt;
        }
    }
    // Pad with zeros, so that the point lands inside the digits.
    const bool shrinks = number.exponent.starts_with('-');
    const std::string zeros(static_cast<std::size_t>(exponent), '0');
    const std::string digits =
        shrinks ? concat(zeros, number.whole, number.fraction) : concat(number.whole, number.fraction, zeros);
    const std::size_t point = number.whole.size() + (shrinks ? 0 : zeros.size());

    std::string_view whole = std::string_view(digits).substr(0, point);
    std::string_view fraction = std::string_view(digits).substr(point);
    whole.remove_prefix(std::min(whole.find_first_not_of('0'), whole.size() - 1));
    fraction = fraction.substr(0, fraction.find_last_not_of('0') + 1);
    return concat(number.negative ? "-" : "", whole, fraction.empty() ? "" : ".", fraction);
}

} // namespace plandiff::json
