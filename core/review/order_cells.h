// The cells of an array whose elements come in another order.
#pragma once

#include "core/review/row_source.h"

namespace plandiff {

/// Gives each value of the row a brief form that only names its elements, and counts those that stay among their
/// neighbours: `[name="db", (5 more), name="web"]`. Their edits have rows of their own, and so no longer count as
/// this row's. In the window the row opens to what stands at each index.
void abbreviateToNames(const RowSourcePtr& array, Row& row);

} // namespace plandiff
