// Rows for the values that differ within one finding: one row for each place, labelled with its path.
#pragma once

#include "core/compare/finding.h"
#include "core/present/masked_plans.h"
#include "core/present/row.h"
#include "core/present/value_site.h"

namespace plandiff {

/// After those that it has.
void addNote(Row& row, std::string_view note);

struct ValueRows {
    std::vector<Row> rows;
    std::vector<const ValueDiff*> nodes; ///< what each of `rows` shows
    std::vector<Row> consequences;
    bool isWholeValue = false; ///< one of the rows is about the main value itself, and not a part of it
};

/// `changes` are those that the detail is part of, if any.
void addValueRows(const MaskedPlansPtr& masked, const Detail& detail, ValueRows& result,
                  const PerSide<Change>& changes = {});

/// `path` as the rows of that tree spell it, with elements by their names. Nothing if the tree does not lead there.
std::optional<std::string> labelOfPath(const MaskedPlansPtr& masked, const Detail& detail, const Path& path);

/// What one plan really changes in a resource, with that plan in both cells.
std::vector<Row> ownEditRows(const MaskedPlansPtr& masked, const ResourceChange& entry);

/// The one row for that place, whatever lies below it.
Row valueRow(const RowSourcePtr& source);

} // namespace plandiff
