#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

namespace plandiff {

std::string lowerCased(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), toLower);
    return lower;
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isSpace(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && isSpace(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    return fmt::to_string(fmt::join(parts, separator));
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

bool isNaturallyLess(std::string_view first, std::string_view second) {
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
    const auto digitsIn = [shared](std::string_view text) {
        return std::ranges::find_if_not(text.substr(shared), isDigit) - text.substr(shared).begin();
    };
    const bool isInNumber = (shared > 0 && isDigit(first[shared - 1])) || (digitsIn(first) > 0 && digitsIn(second) > 0);
    return isInNumber && digitsIn(first) != digitsIn(second) ? digitsIn(first) < digitsIn(second) : first < second;
}

std::string grouped(std::size_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return digits;
}

std::string counted(std::size_t number, std::string_view noun) {
    return concat(grouped(number), " ", noun, number == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& items, std::size_t most) {
    const std::size_t shown = std::min(items.size(), most);
    std::string text;
    for (std::size_t i = 0; i < shown; ++i) {
        if (i > 0) {
            text += i + 1 == items.size() ? " and " : ", ";
        }
        text += items[i];
    }
    return shown < items.size() ? fmt::format("{} and {} more", text, grouped(items.size() - shown)) : text;
}

std::vector<Span> merged(std::vector<Span> spans) {
    std::ranges::sort(spans, {}, &Span::begin);
    std::vector<Span> result;
    for (const Span& span : spans) {
        if (!result.empty() && span.begin <= result.back().end) {
            result.back().end = std::max(result.back().end, span.end);
        } else {
            result.push_back(span);
        }
    }
    return result;
}

std::string withSpansReplaced(std::string_view text, const std::vector<Span>& spans, std::string_view replacement) {
    std::string result;
    std::size_t done = 0;
    for (const Span& span : spans) {
        result.append(text.substr(done, span.begin - done)).append(replacement);
        done = span.end;
    }
    return result.append(text.substr(done));
}

std::uint64_t hashText(std::string_view text) {
    return std::hash<std::string_view>{}(text);
}

} // namespace plandiff
