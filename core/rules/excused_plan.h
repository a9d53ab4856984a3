// A plan with what the rules cover taken out of every section that repeats it. Exit statuses and receipts rest on
// it, and nothing of it is ever shown.
#pragma once

#include "core/base/per_side.h"
#include "core/fingerprint/normalized_plan.h"
#include "core/rules/matcher.h"

namespace plandiff {

/// Adds the rules that cover something to `uses`.
PlanPtr excuse(const NormalizedPlan& plan, Scheme scheme, const RuleTree& rules, RuleUses& uses);

/// These compare as the two whole excused plans do, but leave out the bulk that is the same in both.
PerSide<PlanPtr> excuse(const PerSide<PlanPtr>& plans, const RuleTree& rules);

/// An entry of a list of changes, as it stands in the excused plan. Empty for drift that is all expected.
std::string excusedEntry(const ResourceChange& entry, bool isDrift, const RuleTree& rules, RuleUses& uses);

} // namespace plandiff
