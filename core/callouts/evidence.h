// What the detectors share, and the detectors themselves.
#pragma once

#include "core/callouts/callout.h"
#include "core/causes/origins.h"
#include "core/compare/comparison.h"

namespace plandiff {

struct Evidence {
    PlanPair plans;
    const Comparison& comparison;
    const Schema* schema;
    /// The current objects that both plans have at one address.
    std::vector<PerSide<const ResourceChange*>> shared;
    Accountant& inputs;        ///< of what differs between the plans
    PerSide<Origins*> origins; ///< of the edits within each
    /// One plan alone stands on both sides, and is looked at as the right one.
    bool isOfOnePlan = false;

    std::span<const Side> sides() const { return std::span(bothSides).subspan(isOfOnePlan ? 1 : 0); }
    /// With documents left closed: callouts are about what the provider plans.
    Edit editsOf(const ResourceChange& entry, bool entersWholeValues = false) const;
};

/// And reverts, which look the same until the configuration is read.
void findFlipFlops(const Evidence& evidence, CalloutList& callouts);
void findFights(const Evidence& evidence, CalloutList& callouts);
void findSetChurn(const Evidence& evidence, CalloutList& callouts);
void findPerpetualDiffs(const Evidence& evidence, CalloutList& callouts);
void findDroppedKeys(const Evidence& evidence, CalloutList& callouts);
void findProviderRebinds(const Evidence& evidence, CalloutList& callouts);
void findLikelyRenames(const Evidence& evidence, CalloutList& callouts);
void findIndexShifts(const Evidence& evidence, CalloutList& callouts);
void findPartialPlans(const Evidence& evidence, CalloutList& callouts);

} // namespace plandiff
