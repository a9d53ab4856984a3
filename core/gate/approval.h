// Approving a plan, and verifying a later one against the receipt.
#pragma once

#include "core/gate/receipt.h"

namespace plandiff {

struct GateTerms {
    std::string source; ///< the revision that the plan was made from
    AllowedActions allowed;
    std::optional<std::string> key;
};

struct Approval {
    Refusals refusals;
    std::string receipt; ///< empty if the plan was refused
};

/// Both throw Error if `terms` has no usable source revision.
Approval approve(const NormalizedPlan& plan, const GateTerms& terms);
/// `terms.allowed` applies on top of what the receipt allows. Throws Error for a receipt that cannot be checked.
Refusals verify(const NormalizedPlan& plan, const Source& receipt, const GateTerms& terms);

/// A fingerprint binds no source revision, so `terms.source` is not used.
Refusals verify(const NormalizedPlan& plan, const Fingerprint& expected, const GateTerms& terms);

} // namespace plandiff
