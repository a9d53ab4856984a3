// Terraform lists as drift all that a refresh alters, and much of that nobody changed: null read back as empty, an
// attribute that a newer provider adds, or a default tag that is about to be edited.
#pragma once

#include "core/plan/plan.h"

namespace plandiff {

/// Whether that attribute of an entry of the plan's drift was changed outside Terraform.
bool changedOutside(const Plan& plan, const ResourceChange& drift, std::string_view attribute);
/// Whether any was, or the object was deleted.
bool changedOutside(const Plan& plan, const ResourceChange& drift);

} // namespace plandiff
