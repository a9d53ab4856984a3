// Elements that one plan deletes and the other creates, within one resource.
#pragma once

#include "core/base/per_side.h"
#include "core/callouts/element_edits.h"

namespace plandiff {

/// The elements of one collection that cross in one direction or the other; `deleted` is the first of them.
struct Crossing {
    Side deleter = Side::Left;
    const ElementEdit* deleted = nullptr;
    std::vector<std::pair<Side, const ElementEdit*>> all; ///< each with the side that deletes it
};

/// Only the innermost: an element that crosses makes the set elements around it cross too.
std::vector<Crossing> findCrossings(const PerSide<const ElementEdits*>& edits);

} // namespace plandiff
