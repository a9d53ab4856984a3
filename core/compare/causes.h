#pragma once

#include "core/compare/finding.h"

namespace plandiff {

/// Links each differing attribute of a resource with the variable, drift, expression or upstream resource that
/// evidently causes it, in both directions.
void linkCauses(Findings& findings, const PlanPair& plans);

} // namespace plandiff
