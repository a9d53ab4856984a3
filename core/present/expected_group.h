// The differences that rules expect, each rule with its reason, and what is to be said of the other rules.
#pragma once

#include "core/compare/expected.h"
#include "core/present/explain.h"
#include "core/present/masked_plans.h"
#include "core/present/report_contents.h"

namespace plandiff {

/// Also fills `report.rules` but for its verdict, and adds to `report.notices`.
Row expectedGroup(const MaskedPlansPtr& masked, const Expected& expected, const ExplainOptions& options,
                  Report& report);

/// A notice names the first few unused and expired rules of `outcome`. If there are more, a fold in `rows` has all.
void nameIdleRules(const Rules& rules, const RulesOutcome& outcome, std::vector<Row>& rows,
                   std::vector<std::string>& notices);

} // namespace plandiff
