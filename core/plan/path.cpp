#include "core/plan/path.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

namespace plandiff {

void appendKey(std::string& text, std::string_view key) {
    const bool isIdentifier =
        !key.empty() && !isDigit(key.front()) && key.front() != '-' &&
        std::ranges::all_of(key, [](char c) { return isAlphanumeric(c) || c == '_' || c == '-'; });
    if (isIdentifier) {
        text.append(text.empty() || text.back() == ' ' ? "" : ".").append(key);
    } else {
        text.append("[").append(inQuotes(key)).append("]");
    }
}

std::string formatPath(const Path& path) {
    std::string text;
    for (const PathStep& step : path) {
        if (const auto* key = std::get_if<std::string>(&step)) {
            appendKey(text, *key);
        } else {
            text += fmt::format("[{}]", std::get<std::size_t>(step));
        }
    }
    return text;
}

Path withStep(Path path, PathStep step) {
    path.push_back(std::move(step));
    return path;
}

const std::string* firstKeyOf(const Path& path) {
    return path.empty() ? nullptr : std::get_if<std::string>(&path.front());
}

bool passesElement(const Path& path) {
    return std::ranges::any_of(path, [](const PathStep& step) { return std::holds_alternative<std::size_t>(step); });
}

std::uint64_t placeOfKey(std::uint64_t container, std::string_view key) {
    return mixHash(container, hashText(key));
}

std::uint64_t placeOf(const Path& path) {
    std::uint64_t place = 0;
    for (const PathStep& step : path) {
        const auto* key = std::get_if<std::string>(&step);
        place = key != nullptr ? placeOfKey(place, *key) : place;
    }
    return place;
}

Path pathFromJson(json::Value steps) {
    Path path;
    for (const json::Value step : steps) {
        const std::string_view text = step.text();
        std::size_t index = 0;
        const auto parsed = std::from_chars(text.data(), text.data() + text.size(), index);
        if (!step.isString() && parsed.ec == std::errc()) {
            path.emplace_back(index);
        } else {
            path.emplace_back(std::string(text));
        }
    }
    return path;
}

} // namespace plandiff
