// What both plans do alike.
#pragma once

#include "core/compare/comparison.h"

namespace plandiff {

/// The right plan's entries that do not differ, or differ only as rules expect.
std::vector<const ResourceChange*> entriesSameInBoth(const Comparison& comparison);

/// A finding of the right plan alone for each resource, output and action that both plans treat alike, and for each
/// resource that differs and has edits that do not.
Findings editsOfBoth(const PlanPair& plans, const Comparison& comparison, const Schema* schema, const Job& job);

} // namespace plandiff
