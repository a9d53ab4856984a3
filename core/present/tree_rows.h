// The rows of a tree that are made on request: what is equal, and what lies inside a value that one row stands for.
#pragma once

#include "core/present/value_site.h"

namespace plandiff {

/// The part of `source`'s label that a row shows below the row of a place with a label of that length.
std::string labelBelow(const RowSource& source, std::size_t length);
/// Lets the row of a value open, if there is anything inside, and shows a deleted resource's values as removed.
void prepareForTree(Row& row);
/// A closed fold of the members or elements that are the same in both plans. Nothing if there is none.
std::optional<Row> equalSiblings(const RowSourcePtr& container);
/// A row for each attribute of a resource but those in `except`, which is sorted.
std::vector<Row> attributeRows(const RowSourcePtr& resource, const std::vector<std::string_view>& except);

} // namespace plandiff
