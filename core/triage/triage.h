// What matters in a comparison: what comes first, and what is folded. It works before masking, so that two different
// secrets are never one row, and it changes no verdict.
#pragma once

#include "core/callouts/callout.h"
#include "core/triage/fold.h"
#include "core/triage/overview.h"

#include <unordered_map>

namespace plandiff {

/// A resource that one plan destroys and creates under another address, to be shown as one.
struct RenamedResource {
    const Finding* from = nullptr;
    std::optional<Side> within;
    std::optional<Detail> edits; ///< its old values on the left, and its new ones on the right
};

/// Borrows the comparison.
struct Triage {
    Overview overview;
    std::vector<Fold> folds;
    /// Positions in `folds`.
    std::unordered_map<const ValueDiff*, std::size_t> foldOfValue;
    std::unordered_map<const Finding*, std::size_t> foldOfFinding;
    std::unordered_map<const Finding*, RenamedResource> renamed; ///< by the finding for the new address
};

Triage triage(const PlanPair& plans, Overview overview, const Comparison& comparison, const CalloutList& callouts,
              const Job& job);
/// For a comparison of one plan with nothing.
Triage triageOnePlan(const Plan& plan, const Comparison& comparison, const CalloutList& callouts, const Job& job);

/// By consequence, the lowest first: what newly destroys, other changes of action, edits, and what follows from those.
int rankOf(const Finding& finding);

} // namespace plandiff
