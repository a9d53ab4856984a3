// The lists that hold the same elements in another order.
#pragma once

#include "core/base/per_side.h"
#include "core/fingerprint/normalized_plan.h"

namespace plandiff {

using Reordering = PerSide<const SortedList*>;

std::vector<Reordering> findReorderings(const PerSide<PlanPtr>& plans);

struct MovedElement {
    json::Value value;
    PerSide<std::size_t> positions;
};

/// The elements that stand elsewhere on the right, in the order of the left.
std::vector<MovedElement> movedElements(const Reordering& lists);

} // namespace plandiff
