// Findings for everything that has a `change`: resources, drift, deferred changes and outputs.
#pragma once

#include "core/base/job.h"
#include "core/compare/finding.h"

namespace plandiff {

/// One for each entry of `resource_changes` that differs. A move is paired with the address that it comes from.
Findings compareResources(const PlanPair& plans, const Schema* schema, const Job& job);
/// A finding of the right plan alone for each pair. Where there is a left entry, it has only the edits that both make.
Findings editsOfRightPlan(const PlanPair& plans, const std::vector<PerSide<const ResourceChange*>>& entries,
                          const Schema* schema, const Job& job);

/// What one plan does to outputs, defers and invokes, as the right one against `planOfNothing`.
Findings sideEffectsOf(const Plan& plan, const Schema* schema);
const Plan& planOfNothing();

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
