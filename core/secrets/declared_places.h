// What the lists `secret` and `public` of a rules file cover in the plans.
#pragma once

#include "core/rules/rule.h"
#include "core/secrets/collected_secrets.h"
#include "core/secrets/marks.h"

namespace plandiff {

/// Tells `marks` the places, and returns the text that is secret. A public path does not go into a string.
CollectedSecrets applyRules(const Rules& rules, std::span<const SearchedPlan> plans, MarkIndex& marks);

} // namespace plandiff
