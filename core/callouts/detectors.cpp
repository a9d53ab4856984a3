#include "core/callouts/detectors.h"

#include "core/callouts/evidence.h"

#include <algorithm>

namespace plandiff {
namespace {

std::vector<PerSide<const ResourceChange*>> sharedBy(const PlanPair& plans) {
    std::vector<PerSide<const ResourceChange*>> shared;
    const ChangeList& lefts = plans.left->changes();
    const ChangeList& rights = plans.right->changes();
    for (auto left = lefts.begin(), right = rights.begin(); left != lefts.end() && right != rights.end();) {
        const int order = left->address.compare(right->address);
        if (order < 0 || !left->deposed.empty()) {
            ++left;
        } else if (order > 0 || !right->deposed.empty()) {
            ++right;
        } else {
            shared.push_back({&*left++, &*right++});
        }
    }
    return shared;
}

CalloutList detectAll(const PlanPair& plans, const Comparison& comparison, const Schema* schema, bool isOfOnePlan,
                      const Job& job) {
    Contrast contrast(plans);
    Accountant inputs(contrast);
    Origins left(*plans.left);
    Origins right(*plans.right);
    const Evidence evidence{plans, comparison, schema, sharedBy(plans), inputs, {&left, &right}, isOfOnePlan};
    CalloutList callouts;
    for (const auto detect : {findPartialPlans, findFights, findFlipFlops, findProviderRebinds, findLikelyRenames,
                              findIndexShifts, findPerpetualDiffs, findSetChurn, findDroppedKeys}) {
        job.throwIfCancelled();
        detect(evidence, callouts);
    }
    // A revert is no fault.
    std::ranges::stable_partition(callouts, [](const Callout& callout) { return callout.kind != CalloutKind::Revert; });
    return callouts;
}

} // namespace

Edit Evidence::editsOf(const ResourceChange& entry, bool entersWholeValues) const {
    return editTree(entry, schema, {.opensDocuments = false, .entersWholeValues = entersWholeValues});
}

CalloutList findCallouts(const PlanPair& plans, const Comparison& comparison, const Schema* schema, const Job& job) {
    return detectAll(plans, comparison, schema, false, job);
}

CalloutList findCallouts(const Plan& plan, const Comparison& comparison, const Schema* schema, const Job& job) {
    return detectAll({&plan, &plan}, comparison, schema, true, job);
}

} // namespace plandiff
