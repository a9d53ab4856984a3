#pragma once

#include "core/present/row.h"

namespace plandiff {

/// Gives the rows below `parent` their group, address and id, also those that are loaded later. An id depends on
/// the labels that lead to the row, so it survives a reload.
/// With `keepsIds`, a row that has an id is left as it is, with all below it.
void adoptChildren(Row& parent, bool keepsIds = false);

} // namespace plandiff
