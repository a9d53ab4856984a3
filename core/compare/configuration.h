// Findings for `configuration`.
#pragma once

#include "core/compare/finding.h"

namespace plandiff {

/// `shown` holds the findings for resources, outputs and variables: an edit that they show already is an echo.
Findings compareConfiguration(const PlanPair& plans, const Findings& shown);

} // namespace plandiff
