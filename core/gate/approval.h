// Approving a plan, and verifying a later one against the receipt.
#pragma once

#include "core/gate/receipt.h"
#include "core/rules/rule.h"

namespace plandiff {

struct GateTerms {
    std::string source; ///< the revision that the plan was made from
    AllowedActions allowed;
    std::optional<std::string> key;
    Scheme scheme = Scheme::Stable1; ///< for `approve`; a receipt names its own
    RulesPtr rules;
    std::string today = todayInUtc(); ///< for rules that expire
    /// Is told what a receipt cannot bind, or what could not be checked. For a folder, on several threads at once.
    std::function<void(const NormalizedPlan&, const std::string& sentence)> onUnbound;
};

struct Approval {
    Refusals refusals;
    std::string receipt; ///< empty if the plan was refused
};

/// Both throw Error if `terms` has no usable source revision.
Approval approve(const NormalizedPlan& plan, const GateTerms& terms);
/// `terms.allowed` applies on top of what the receipt allows. Throws Error for a receipt that cannot be checked.
Refusals verify(const NormalizedPlan& plan, const Source& receipt, const GateTerms& terms);

/// A fingerprint binds no source revision and no rules, so of those only what the rules forbid counts.
Refusals verify(const NormalizedPlan& plan, const Fingerprint& expected, const GateTerms& terms);

} // namespace plandiff
