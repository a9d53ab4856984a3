// A saved plan lacks some of the marks that providers declare. Where it is read directly, a value is shown only if
// its lack of a mark is known to mean something.
#pragma once

#include "core/secrets/marks.h"

namespace plandiff {

/// Call it after the secrets are collected: what it hides is hidden where it stands, and not wherever its text occurs.
void withholdUnproven(std::span<const SearchedPlan> plans, bool trustsMarks, MarkIndex& marks);

} // namespace plandiff
