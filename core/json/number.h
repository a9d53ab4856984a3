// JSON numbers as exact decimal text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace plandiff::json {

inline constexpr int mostExponent = 1000; // part of the fingerprint schemes

/// The parts of a number that follows the JSON grammar.
struct NumberText {
    bool negative = false;
    std::string_view whole;
    std::string_view fraction;
    std::string_view exponent; ///< with its sign, if any

    bool isCanonical() const { return exponent.empty() && !fraction.ends_with('0'); }
};

/// Nothing unless all of `token` is one number.
std::optional<NumberText> splitNumber(std::string_view token);

/// Plain decimal, with no exponent and no trailing zeros after the point. Nothing past `mostExponent`.
std::optional<std::string> canonicalNumber(const NumberText& number);

} // namespace plandiff::json
