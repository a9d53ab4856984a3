// Rows for the values that differ within one finding: one row for each place, labelled with its path.
#pragma once

#include "core/compare/finding.h"
#include "core/present/masked_plans.h"
#include "core/present/row.h"

namespace plandiff {

/// After those that it has.
void addNote(Row& row, std::string_view note);

struct ValueRows {
    std::vector<Row> rows;
    std::vector<const ValueDiff*> nodes; ///< what each of `rows` shows
    std::vector<Row> consequences;
    bool isWholeValue = false; ///< one of the rows is about the main value itself, and not a part of it
};

void addValueRows(const MaskedPlansPtr& masked, const Detail& detail, ValueRows& result);

/// `path` as the rows of that tree spell it, with elements by their names. Nothing if the tree does not lead there.
std::optional<std::string> labelOfPath(const MaskedPlansPtr& masked, const Detail& detail, const Path& path);

/// What one plan really changes in a resource, with that plan in both cells.
std::vector<Row> ownEditRows(const MaskedPlansPtr& masked, const ResourceChange& entry);

/// A row for each top-level attribute but those in `except`.
std::vector<Row> attributeRows(const MaskedPlansPtr& masked, const Scope& scope, const PerSide<Change>& changes,
                               const std::vector<std::string_view>& except);

} // namespace plandiff
