#pragma once

#include "core/present/row.h"

namespace plandiff {

/// Gives the rows below `parent` their group, address and id, also those that are loaded later. An id depends on
/// the labels that lead to the row, so it survives a reload.
void adoptChildren(Row& parent);

} // namespace plandiff
