#include "core/knowledge/tables.h"

#include "core/base/pattern.h"
#include "core/base/text.h"
#include "table_texts.h"

#include <algorithm>

namespace plandiff {
namespace {

TableRow::Words tableWords(std::string_view text) {
    TableRow::Words words;
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size()))) {
        words.emplace_back(text.begin(), std::ranges::find_if(text, isSpace));
    }
    return words;
}

/// Takes the text up to `end` off the front, and `end` with it.
std::string_view takeUntil(std::string_view& text, char end) {
    const std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(std::min(text.size(), taken.size() + 1));
    return taken;
}

} // namespace

std::span<const std::string_view> TableRow::clause(std::string_view name) const {
    const auto found = std::ranges::find(clauses, name, &std::pair<std::string_view, Words>::first);
    return found != clauses.end() ? std::span(found->second) : std::span<const std::string_view>();
}

bool TableSection::covers(std::string_view type) const {
    return std::ranges::any_of(types, [type](std::string_view pattern) { return matchesPattern(pattern, type); });
}

std::vector<TableRow> TableSection::rows() const {
    std::vector<TableRow> rows;
    for (std::string_view rest = trimmed(text); !rest.empty(); rest = trimmed(rest)) {
        // A row runs up to its reason, over any number of lines. With nothing before it, a reason is a comment.
        const TableRow::Words words = tableWords(takeUntil(rest, '#'));
        const std::string_view reason = trimmed(takeUntil(rest, '\n'));
        if (words.empty()) {
            continue;
        }
        TableRow& row = rows.emplace_back(TableRow{.verb = words.front(), .reason = reason});
        for (const std::string_view word : std::span(words).subspan(1)) {
            if (word.ends_with(':')) {
                row.clauses.emplace_back(word.substr(0, word.size() - 1), TableRow::Words());
            } else {
                (row.clauses.empty() ? row.subjects : row.clauses.back().second).push_back(word);
            }
        }
    }
    return rows;
}

const std::vector<TableSection>& tableSections() {
    static const std::vector<TableSection> sections = [] {
        std::vector<TableSection> found;
        for (std::string_view rest : tableTexts) {
            for (takeUntil(rest, '['); !rest.empty();) {
                TableRow::Words types = tableWords(takeUntil(rest, ']'));
                found.push_back({std::move(types), takeUntil(rest, '[')});
            }
        }
        return found;
    }();
    return sections;
}

std::vector<KeyPath> expandPath(std::string_view pattern) {
    std::vector<KeyPath> paths(1);
    for (std::string_view rest = pattern == "." ? "" : pattern; !rest.empty();) {
        const char opening = rest.front();
        const bool isEnclosed = opening == '"' || opening == '{';
        rest.remove_prefix(isEnclosed ? 1 : 0);
        const std::string_view step = takeUntil(rest, !isEnclosed ? '.' : opening == '{' ? '}' : '"');
        rest.remove_prefix(isEnclosed && !rest.empty() ? 1 : 0);
        std::vector<KeyPath> longer;
        for (const KeyPath& path : paths) {
            for (const std::string_view key : split(step, ',')) {
                longer.emplace_back(path).push_back(key);
            }
        }
        paths = std::move(longer);
    }
    return paths;
}

} // namespace plandiff
