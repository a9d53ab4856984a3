#pragma once

#include "core/compare/finding.h"

namespace plandiff {

/// Marks the differences of a resource that only follow from its actions, such as an id that turns unknown.
void markConsequences(Finding& finding);

} // namespace plandiff
