// A plan that is read directly and a JSON plan spell the same thing differently, and each holds what the other lacks.
#pragma once

#include "core/fingerprint/normalized_plan.h"

#include <set>

namespace plandiff {

/// The plans themselves, unless one is read directly. Then the result has no marks where those could differ only
/// because a saved plan lacks some, and against a JSON plan it has only the changes and the drift, spelt one way.
/// Mask the forms by the originals.
PerSide<PlanPtr> comparableFormsOf(const PerSide<PlanPtr>& plans);

/// What a saved plan and its own `show -json` spell alike, as digests.
struct PlanLikeness {
    std::string changes;             ///< with the time at which they were planned
    std::set<std::string> variables; ///< each name with its value
};

PlanLikeness likenessOf(const NormalizedPlan& plan);

} // namespace plandiff
