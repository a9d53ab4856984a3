// Checks a plan against a fingerprint that someone stored. It fails closed.
#pragma once

#include "core/fingerprint/normalized_plan.h"

#include <optional>
#include <string>
#include <vector>

namespace plandiff {

/// Sentences that say why the gate refuses. They quote no value. None means that the plan passes.
using Refusals = std::vector<std::string>;

/// Throws Error for a saved plan that was read directly.
void requireFingerprint(const NormalizedPlan& plan);

/// Uses the scheme that `expected` names. Throws Error if only one of `expected` and `key` is keyed.
Refusals checkFingerprint(const NormalizedPlan& plan, const Fingerprint& expected,
                          const std::optional<std::string>& key = std::nullopt);

} // namespace plandiff
