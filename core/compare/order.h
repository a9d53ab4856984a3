// The lists that hold the same elements in another order.
#pragma once

#include "core/base/per_side.h"
#include "core/fingerprint/normalized_plan.h"

namespace plandiff {

using Reordering = PerSide<const SortedList*>;

std::vector<Reordering> findReorderings(const PerSide<PlanPtr>& plans);

} // namespace plandiff
