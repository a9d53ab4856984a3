// The cells of an array whose elements come in another order.
#pragma once

#include "core/review/row_source.h"

namespace plandiff {

/// Gives each value of the row a brief form that only names its elements: `[name="db", name="web"]`. Their edits have
/// rows of their own, and so no longer count as this row's. Nothing happens if an element has no name.
void abbreviateToNames(const RowSourcePtr& array, Row& row);

} // namespace plandiff
