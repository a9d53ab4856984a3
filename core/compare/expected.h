// Takes the differences that rules expect out of a comparison.
#pragma once

#include "core/compare/comparison.h"
#include "core/rules/matcher.h"

namespace plandiff {

struct Expected {
    /// Each holds the part of a finding that one rule covers. The rules are in the order of their file.
    std::map<const Rule*, Findings> byRule;
    /// Further findings that vanish under the rules, such as a constant in the configuration.
    Findings following;
    RuleUses used;
    /// Under the rules, for asking what else would be true of the plans. They are not to be shown.
    PerSide<PlanPtr> excused;
};

/// Leaves `comparison` with the other findings, and with the verdict on those.
Expected setAsideExpected(Comparison& comparison, const PerSide<PlanPtr>& plans, const RuleTree& rules);

/// For one plan against nothing: takes out the edits of its updates, and the drift, that rules expect.
Expected setAsideExpected(Comparison& ofOnePlan, const RuleTree& rules);

} // namespace plandiff
