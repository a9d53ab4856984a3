// Rules out a resource for a search without making its rows, which is what a search of unchanged values costs most.
#pragma once

#include "core/review/row.h"

namespace plandiff {

/// False only if no key or value at or below `row` can show `word`, which is in lower case. It reads hidden values too,
/// so true is no match: only the masked rows can say that.
bool mayShow(const Row& row, std::string_view word);

/// Of a resource's unchanged values, only the rows of those attributes of which the same is true.
Rows unchangedRowsThatMayShow(const Row& resource, std::string_view word);

} // namespace plandiff
