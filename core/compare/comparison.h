// The verdict on two plans, and everything that differs between them.
// The law: there is a finding exactly when the `stable1` fingerprints differ. Saved plans can differ beyond that.
#pragma once

#include "core/compare/finding.h"
#include "core/compare/order.h"
#include "core/compare/relation.h"
#include "core/compare/saved_differences.h"
#include "core/compare/verdict.h"

namespace plandiff {

/// Borrows from both plans and the schema.
struct Comparison {
    Verdict verdict = Verdict::Identical;
    Relation relation;
    PerSide<bool> errored; ///< planning stopped early, so the plan is partial and cannot be applied
    Findings findings;
    std::vector<const ResourceChange*> sameInBoth; ///< as the right plan has them
    /// Entries of `planned_values` and `prior_state` that only repeat a finding.
    std::size_t plannedEchoes = 0;
    std::size_t priorEchoes = 0;
    std::vector<Reordering> reorderings;
    std::optional<SavedDifferences> saved; ///< if both are saved plans
    Findings whollyExpected;               ///< no longer among the findings, after `setAsideExpected`
};

/// Straight from the plans' normal forms: no pairing, folding or schema has a say.
Verdict decideVerdict(const PerSide<PlanPtr>& plans);

Comparison comparePlans(const PerSide<PlanPtr>& plans, const Schema* schema, const Job& job);
/// What one plan does, as the right one against a plan that holds nothing. What it leaves alone is `sameInBoth`.
Comparison compareWithNothing(const Plan& plan, const Schema* schema, const Job& job);

} // namespace plandiff
