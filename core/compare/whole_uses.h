// Whether code uses a whole object, as `jsonencode(aws_db_instance.main)` does. Each of its attributes then counts,
// though the code names none of them.
#pragma once

#include "core/plan/plan_value.h"
#include "core/plan/references.h"

#include <unordered_set>

namespace plandiff {

/// Follows `block` through locals, module inputs, outputs and loops, as far as `code` goes and nothing takes an
/// attribute from it. `object` is the value of one of its instances. In doubt, the object is taken to go on.
bool isUsedWhole(const Symbol& block, const PlanValue& object, const std::unordered_set<const Symbol*>& code);

} // namespace plandiff
