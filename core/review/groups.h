// The groups of a review that hold resources: what differs, what both plans do, and what neither touches.
#pragma once

#include "core/review/analysis.h"

namespace plandiff {

/// Planned changes, and then context. Either may be empty.
Rows differenceGroups(const Analysis& analysis);
Row bothGroup(const Analysis& analysis, const Rows& differences);
Row untouchedGroup(const Analysis& analysis);

} // namespace plandiff
