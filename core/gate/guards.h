// What a plan must satisfy to be approved or verified, whatever its fingerprint.
#pragma once

#include "core/gate/fingerprint_check.h"

#include <set>

namespace plandiff {

/// Nothing means that any action is allowed. No-op and read always are.
using AllowedActions = std::optional<std::set<std::string>>;

/// Throws Error for a word that names no action.
std::set<std::string> parseAllowedActions(const std::vector<std::string>& words);

/// "1 update, 3 no-op, 15 moves, 1 output change": all that an apply would do, with no address or value.
std::string wholePlanInWords(const Plan& plan);

/// Refuses an errored plan, any action that is not allowed or not known, and an output change if no action is.
Refusals checkGuards(const Plan& plan, const AllowedActions& allowed);

} // namespace plandiff
