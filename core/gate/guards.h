// What a plan must satisfy to be approved or verified, whatever its fingerprint.
#pragma once

#include "core/gate/fingerprint_check.h"

#include <set>

namespace plandiff {

/// Nothing means that any action is allowed. No-op and read always are.
using AllowedActions = std::optional<std::set<std::string>>;

/// Throws Error for a word that names no action.
std::set<std::string> parseAllowedActions(const std::vector<std::string>& words);

/// Refuses an errored plan, and any action that is not allowed or not known.
Refusals checkGuards(const Plan& plan, const AllowedActions& allowed);

} // namespace plandiff
