// Stored values that go into something unseen, by a saved plan's files. `edits2` misses those that JSON has no
// reference for: in a local, a `dynamic` block, an action or an ephemeral resource, or read as `a.b[each.key].c` or in
// a loop.
#pragma once

#include "core/fingerprint/feeds.h"

namespace plandiff {

/// By the address of each instance and the attribute. A block that is read has a key even with no instance.
/// Only for a saved plan.
Feeds indirectReadsOf(const Plan& plan);

} // namespace plandiff
