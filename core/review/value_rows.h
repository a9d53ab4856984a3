// Rows for values: one for each place that differs, and on request the parts of a value and what is unchanged.
#pragma once

#include "core/review/row_source.h"

namespace plandiff {

/// The row for that place, whatever lies below it.
Row valueRow(const RowSourcePtr& source);

/// Is told of each row as it is made, with the node that it shows and that node's parent, which may be null.
using OnValueRow = std::function<void(Row& row, const ValueDiff& node, const ValueDiff* parent)>;

/// Adds a row for each leaf of `tree`, whose source is `root`.
void addValueRows(const RowSourcePtr& root, const ValueDiff& tree, Rows& rows, const OnValueRow& onRow = {});

/// `path` as the rows of that tree spell it, with elements by their names. Nothing if the tree does not lead there.
std::optional<std::string> nameOfPath(RowSourcePtr root, const ValueDiff& tree, const Path& path);

/// Whether a row of a whole value is worth listing: it is neither null nor empty, or it lies in a document.
bool isWorthListing(const RowSource& source);

/// What is the same in both plans, at any depth of a resource. If the right plan creates the resource, it `isNew`:
/// then those values are edits too, and a report that is asked for all lists them.
Rows unchangedRows(const RowSources& attributes, bool isNew);
Row unchangedFold(const RowSourcePtr& resource);

} // namespace plandiff
