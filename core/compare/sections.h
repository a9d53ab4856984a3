// Findings for the small sections of a plan. Each takes the section from both plans.
#pragma once

#include "core/compare/finding.h"

namespace plandiff {

Findings compareVariables(const ValuePair& variables);
/// `action_invocations` or `deferred_action_invocations`.
Findings compareInvocations(const ValuePair& invocations);
Findings compareChecks(const ValuePair& checks);
/// Of one plan. Terraform only warns of a `check` block, and the plan can still be applied.
Findings failedChecksOf(json::Value checks);
Findings compareHints(const ValuePair& hints);

/// For a top-level key that has no comparison of its own, or where that found nothing to say.
Finding compareGenerically(const ValuePair& section);

} // namespace plandiff
