// Whether two plans have a resource from different versions of its provider.
#pragma once

#include "core/plan/plan.h"

namespace plandiff {

/// Nothing if there is no sign of that. The two versions are exact for saved plans, and else constraints. They are
/// empty where only the resource's attributes or its schema version show the upgrade.
std::optional<PerSide<std::string_view>> upgradeOf(const PerSide<const ResourceChange*>& entries,
                                                   const PlanPair& plans);

} // namespace plandiff
