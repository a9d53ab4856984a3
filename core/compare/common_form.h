// A plan that is read directly and a JSON plan spell the same thing differently, and each holds what the other lacks.
#pragma once

#include "core/fingerprint/normalized_plan.h"

namespace plandiff {

/// The plans themselves, unless one is read directly. Then the result has no marks where those could differ only
/// because a saved plan lacks some, and against a JSON plan it has only the changes and the drift, spelt one way.
/// Mask the forms by the originals.
PerSide<PlanPtr> comparableFormsOf(const PerSide<PlanPtr>& plans);

} // namespace plandiff
