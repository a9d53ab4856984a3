// The differences that rules expect, each rule with its reason, and what is to be said of the other rules.
#pragma once

#include "core/compare/expected.h"
#include "core/review/masked_plans.h"
#include "core/review/report.h"

namespace plandiff {

/// All but its verdict.
RulesOutcome outcomeOf(const Expected& expected, const Rules& rules, std::string_view today);

/// `idle` has the unused and expired rules that are to be listed, if they are too many for a notice.
Row expectedGroup(const MaskedPlansPtr& masked, const Expected& expected, const Rules& rules, const RulesOutcome* idle);

/// A notice for the expired rules of `outcome`, and one for the unused.
Notes idleRuleNotices(const Rules& rules, const RulesOutcome& outcome);

} // namespace plandiff
