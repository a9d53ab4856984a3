// One detector for each kind of callout, over shared evidence. Each finds the same whichever plan is the earlier.
#pragma once

#include "core/base/job.h"
#include "core/callouts/callout.h"
#include "core/callouts/element_edits.h"
#include "core/compare/comparison.h"

namespace plandiff {

/// A resource that a plan updates or replaces.
struct Edited {
    const ResourceChange* entry;
    ElementEdits edits;
};

struct Evidence {
    PlanPair plans;
    const Comparison& comparison;
    const Schema* schema;
    PerSide<std::vector<Edited>> edited;
    /// The current objects that both plans have at one address.
    std::vector<PerSide<const ResourceChange*>> shared;

    /// One plan alone stands on both sides, and is looked at as the right one.
    bool isOfOnePlan = false;
    std::span<const Side> sides() const { return std::span(bothSides).subspan(isOfOnePlan ? 1 : 0); }
    std::string nameOf(Side side) const { return isOfOnePlan ? "plan" : planName(side); }
};

/// And reverts, which look the same until the configuration is read.
void findFlipFlops(const Evidence& evidence, CalloutList& callouts);
void findFights(const Evidence& evidence, CalloutList& callouts);
void findSetChurn(const Evidence& evidence, CalloutList& callouts);
void findPerpetualDiffs(const Evidence& evidence, CalloutList& callouts);
void findDroppedKeys(const Evidence& evidence, CalloutList& callouts);
void findProviderRebinds(const Evidence& evidence, CalloutList& callouts);
void findLikelyRenames(const Evidence& evidence, CalloutList& callouts);
void findPartialPlans(const Evidence& evidence, CalloutList& callouts);

/// Runs every detector. The most urgent kinds come first.
CalloutList findCallouts(const PlanPair& plans, const Comparison& comparison, const Schema* schema, const Job& job);

/// The callouts that need only one plan. `comparison` is of that plan with nothing.
CalloutList findCallouts(const Plan& plan, const Comparison& comparison, const Schema* schema, const Job& job);

} // namespace plandiff
