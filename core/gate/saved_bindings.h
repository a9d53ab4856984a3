// What a receipt binds of a saved plan beyond its JSON: which state it is for, and the code that the JSON leaves out.
#pragma once

#include "core/gate/approval.h"

namespace plandiff {

/// Both go by the scheme of the receipt's fingerprint, and tell `terms.onUnbound` what they cannot do.
void addSavedBindings(Receipt& receipt, const NormalizedPlan& plan, const GateTerms& terms);
/// Adds to `refusals`. Other code is named only if nothing else is, since it comes with most other differences.
void checkSavedBindings(const NormalizedPlan& plan, const Receipt& receipt, const GateTerms& terms, Refusals& refusals);

} // namespace plandiff
