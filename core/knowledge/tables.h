// The rows of resources/knowledge as they are written; docs/providers.md has the format. All text is static.
#pragma once

#include "core/base/text.h"
#include "core/knowledge/knowledge.h"

#include <mutex>
#include <string>
#include <unordered_map>

namespace plandiff {

/// `mirror  tags_all  of: tags  # It is tags with the provider's default_tags`
struct TableRow {
    using Words = std::vector<std::string_view>;

    std::string_view verb;
    Words subjects;
    std::vector<std::pair<std::string_view, Words>> clauses;
    std::string_view reason;

    /// The words after `name:`; none if the row has no such clause.
    std::span<const std::string_view> clause(std::string_view name) const;
};

/// The rows under one `[type type*]`.
struct TableSection {
    std::vector<std::string_view> types;
    std::string_view text;

    bool covers(std::string_view type) const;
    std::vector<TableRow> rows() const;
};

/// In order: a later row overrules an earlier one.
const std::vector<TableSection>& tableSections();

/// The paths that `a.{b,c}."d.e"` stands for. `.` is the resource itself.
std::vector<KeyPath> expandPath(std::string_view pattern);

/// What `Digest`'s constructor makes of the rows for a type. It is made at first use, shared by the types that have the
/// same rows, and kept for good.
template <typename Digest>
const Digest& digestOfRows(std::string_view type) {
    struct Made {
        std::mutex mutex;
        std::unordered_map<std::string, Digest> bySections;
        std::unordered_map<std::string, const Digest*, TextHash, std::equal_to<>> byType;
    };
    // Never freed, since a background job may still be reading at exit.
    static Made& made = *new Made;
    const std::scoped_lock lock(made.mutex);
    if (const auto known = made.byType.find(type); known != made.byType.end()) {
        return *known->second;
    }
    std::string covering;
    for (const TableSection& section : tableSections()) {
        covering += section.covers(type) ? 'y' : 'n';
    }
    auto found = made.bySections.find(covering);
    if (found == made.bySections.end()) {
        std::vector<TableRow> rows;
        for (std::size_t i = 0; i < covering.size(); ++i) {
            for (TableRow& row : covering[i] == 'y' ? tableSections()[i].rows() : std::vector<TableRow>()) {
                rows.push_back(std::move(row));
            }
        }
        found = made.bySections.try_emplace(covering, rows).first;
    }
    return *made.byType.emplace(type, &found->second).first->second;
}

} // namespace plandiff
