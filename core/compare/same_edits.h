// Whether two plans would do the same, as `edits2` has it. Like the verdict, it comes straight from the plans: no
// pairing or fold has a say.
#pragma once

#include "core/plan/plan.h"

namespace plandiff {

bool makeSameEdits(const PlanPair& plans);
/// The right plan would do nothing that the left would not, as after a partial apply of the left.
bool doesNothingNew(const PlanPair& plans);

} // namespace plandiff
