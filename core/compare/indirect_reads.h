// Stored values that go into something unseen by way of `a.b[each.key].c`, `a.b[*].c`, a `for` or a `for_each`. A JSON
// plan records only `a.b` for these, so `edits2` binds none of them. A saved plan's files name the attribute.
#pragma once

#include "core/fingerprint/feeds.h"

namespace plandiff {

/// By the address of each untouched instance and the attribute. A block that is read so has a key even with no
/// instance. Only for a saved plan.
Feeds indirectReadsOf(const Plan& plan);

} // namespace plandiff
