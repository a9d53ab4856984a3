#include "core/review/value_search.h"

#include "core/review/value_rows.h"

#include <algorithm>

namespace plandiff {
namespace {

/// A row adds quotes, dots and escapes to the text of a plan, and never within a run of these characters.
std::string_view longestRunIn(std::string_view word) {
    const auto isPlain = [](char c) { return isAlphanumeric(c) || contains(":/-_@", {&c, 1}); };
    std::string_view longest;
    for (auto at = word.begin(); at != word.end();) {
        const auto begin = std::find_if(at, word.end(), isPlain);
        at = std::find_if_not(begin, word.end(), isPlain);
        longest = std::max(longest, std::string_view(begin, at), [](auto a, auto b) { return a.size() < b.size(); });
    }
    return longest;
}

bool valueMayShow(json::Value value, std::string_view run);

bool textMayShow(std::string_view text, std::string_view run) {
    constexpr std::size_t shortestEncoded = 8;
    const auto isBase64 = [](char c) { return isAlphanumeric(c) || isSpace(c) || contains("+/=-_", {&c, 1}); };
    if (!std::ranges::search(text, run, {}, toLower).empty()) {
        return true;
    }
    const bool mayBeDocument =
        text.size() >= shortestEncoded &&
        (text.find_first_of("{[\n") != std::string_view::npos || std::ranges::all_of(text, isBase64));
    const Embedded inside = mayBeDocument ? takeApart(text) : Embedded();
    return valueMayShow(inside.root(), run);
}

bool valueMayShow(json::Value value, std::string_view run) {
    if (!value.isContainer()) {
        return value.isSet() && textMayShow(value.text(), run);
    }
    return std::ranges::any_of(value, [&](json::Value part) {
        return (value.isObject() && !std::ranges::search(part.key(), run, {}, toLower).empty()) ||
               valueMayShow(part, run);
    });
}

bool nodeMayShow(const ValueDiff& node, std::string_view word) {
    // What stands in a row for a value that has no text of its own.
    constexpr std::string_view standIns =
        "true false null absent sensitive hidden known after apply json yaml base64 gzip";
    const std::string_view run = longestRunIn(word);
    if (contains(standIns, run) || word.find_first_of("[\\") != std::string_view::npos ||
        !std::ranges::search(node.key, run, {}, toLower).empty()) {
        return true;
    }
    std::vector<json::Value> searched;
    for (const PlanValue& item : allOf(node.values)) {
        for (const json::Value part : {item.value(), item.unknownMask()}) {
            const auto isCopy = [&](json::Value other) {
                return part.isContainer() ? !part.source().empty() && other.source() == part.source()
                                          : other.text() == part.text();
            };
            if (part.exists() && std::ranges::none_of(searched, isCopy) &&
                valueMayShow(searched.emplace_back(part), run)) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

bool mayShow(const Row& row, std::string_view word) {
    return !row.source || nodeMayShow(row.source->node, word);
}

Rows unchangedRowsThatMayShow(const Row& resource, std::string_view word) {
    RowSources attributes;
    for (const ValueDiff& child :
         mayOpen(*resource.source) ? allChildren(resource.source->node) : std::vector<ValueDiff>()) {
        if (RowSourcePtr attribute = nodeMayShow(child, word) ? enter(resource.source, child) : nullptr) {
            attributes.push_back(std::move(attribute));
        }
    }
    return unchangedRows(attributes, false);
}

} // namespace plandiff
