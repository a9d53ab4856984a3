// What `removed` blocks run as they destroy. Only a saved plan's files hold them.
#pragma once

#include "core/plan/plan.h"
#include "core/plan/references.h"

namespace plandiff {

/// The first provisioner of each `removed` block that has one, by the address in its `from`, from the root module.
std::map<std::string, const SourceItem*> provisionersOfRemoved(const Plan& plan);

} // namespace plandiff
