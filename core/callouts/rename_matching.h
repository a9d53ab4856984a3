// Finds which of some old objects are which of some new ones.
#pragma once

#include "core/plan/change.h"

#include <vector>

namespace plandiff {

struct Candidate {
    const ResourceChange* entry;
    PlanValue values;
    std::string_view kind; ///< only those of one kind are matched
};

/// With several on either side, the plans cannot say which is which.
struct Rename {
    std::vector<const ResourceChange*> from;
    std::vector<const ResourceChange*> to;
    bool isEdited = false; ///< a few of its values differ

    bool isClear() const { return from.size() == 1 && to.size() == 1; }
};

/// By equal values, unknowns aside. Those that are clear then settle the others: if `[0]` became `["orders"]` for a
/// bucket, it did for the bucket's settings too. What is left is matched by name, allowing for an edited value.
std::vector<Rename> findRenames(const std::vector<Candidate>& olds, const std::vector<Candidate>& news);

} // namespace plandiff
