// Rules for a person to review. Their paths are as rows show them, so they hold no secret key.
#pragma once

#include "core/fingerprint/normalized_plan.h"
#include "core/review/row.h"
#include "core/rules/rule.h"

namespace plandiff {

/// For the differences that look as if they move by themselves, and never for one that a person made.
std::vector<Rule> suggestRules(const PerSide<PlanPtr>& plans, const Job& job = {});

/// The narrowest rule that would cover that row, with no reason. Nothing if no rule can.
std::optional<Rule> ruleFor(const Row& row);

/// `address`, then the same for all instances, for all of its type, and for any resource.
std::vector<std::string> widerAddresses(std::string_view address);

} // namespace plandiff
