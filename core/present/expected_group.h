// The differences that rules expect, each rule with its reason, and what is to be said of the other rules.
#pragma once

#include "core/compare/expected.h"
#include "core/present/masked_plans.h"
#include "core/present/report_contents.h"

namespace plandiff {

/// Also fills `report.rules` but for its verdict, and adds to `report.notices`.
Row expectedGroup(const MaskedPlansPtr& masked, const Expected& expected, const Rules& rules, std::string_view today,
                  Report& report);

} // namespace plandiff
