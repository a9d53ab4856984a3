// One detector for each kind of callout, over shared evidence. Each finds the same whichever plan is the earlier.
#pragma once

#include "core/base/job.h"
#include "core/callouts/callout.h"
#include "core/compare/comparison.h"

namespace plandiff {

/// Runs every detector. The most urgent kinds come first.
CalloutList findCallouts(const PlanPair& plans, const Comparison& comparison, const Schema* schema, const Job& job);

/// The callouts that need only one plan. `comparison` is of that plan with nothing.
CalloutList findCallouts(const Plan& plan, const Comparison& comparison, const Schema* schema, const Job& job);

} // namespace plandiff
