// The lists that hold the same elements in another order.
#pragma once

#include "core/review/masked_plans.h"
#include "core/review/report.h"

namespace plandiff {

/// Also fills `report.order`.
Row orderGroup(const MaskedPlansPtr& masked, const std::vector<Reordering>& reorderings, Report& report);

} // namespace plandiff
