// The rows of the callouts, and their links to the rows that they are about.
#pragma once

#include "core/callouts/callout.h"
#include "core/review/masked_plans.h"
#include "core/review/report.h"

namespace plandiff {

/// Also fills `report.callouts`, and gives the advice to the rows of `report.review` that it is about.
Row calloutGroup(const MaskedPlansPtr& masked, const Comparison& comparison, const CalloutList& callouts,
                 Report& report);

} // namespace plandiff
