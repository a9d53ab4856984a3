// Why the plans differ: the rows of the "Why" group, and the notes on the rows of values.
#pragma once

#include "core/causes/causes.h"
#include "core/review/masked_plans.h"
#include "core/review/report.h"

namespace plandiff {

/// Also fills `report.causes`. A variable's own row in `report.review` is put on request if a row here has its values.
Row causeGroup(const MaskedPlansPtr& masked, const Comparison& comparison, const Causes& causes, Report& report);

/// `rows` are those of one finding's values, and `nodes` what each of them shows.
void addCauseNotes(const Causes& causes, const Finding& finding, const std::vector<const ValueDiff*>& nodes,
                   Rows& rows);

} // namespace plandiff
