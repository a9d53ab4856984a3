// Findings for everything that has a `change`: resources, drift, deferred changes and outputs.
#pragma once

#include "core/base/job.h"
#include "core/compare/finding.h"

namespace plandiff {

/// One for each entry of `resource_changes` that differs. A move is paired with the address that it comes from.
Findings compareResources(const PlanPair& plans, const Schema* schema, const Job& job);
/// The right plan's entries that have no finding.
std::vector<const ResourceChange*> resourcesSameInBoth(const PlanPair& plans, const Findings& findings);
/// Paired as `resources` are, so across a move too.
Findings compareDrift(const PlanPair& plans, const Findings& resources, const Schema* schema);
Findings compareDeferredChanges(const PlanPair& plans, const Schema* schema);
Findings compareOutputs(const PlanPair& plans);

struct ComparableChanges {
    FourValues values;
    PerSide<Phases> phases;
};

/// Fills in what a create, a delete or a missing change lacks, so that only what the plans do differently differs.
ComparableChanges makeComparable(const PerSide<Change>& changes);

} // namespace plandiff
