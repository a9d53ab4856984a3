#include "core/callouts/detectors.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace plandiff {
namespace {

std::vector<Edited> editedIn(const Plan& plan, const Schema* schema) {
    std::vector<Edited> edited;
    for (const ResourceChange& entry : plan.changes()) {
        if (entry.deposed.empty() && entry.change.alters()) {
            if (ElementEdits edits = elementEdits(entry, schema); !edits.empty()) {
                edited.push_back({&entry, std::move(edits)});
            }
        }
    }
    return edited;
}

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

CalloutList detectAll(const Evidence& evidence, const Job& job) {
    CalloutList callouts;
    for (const auto detect : {findPartialPlans, findFights, findFlipFlops, findProviderRebinds, findLikelyRenames,
                              findPerpetualDiffs, findSetChurn, findDroppedKeys}) {
        job.throwIfCancelled();
        detect(evidence, callouts);
    }
    // A revert is no fault.
    std::ranges::stable_partition(callouts, [](const Callout& callout) { return callout.kind != CalloutKind::Revert; });
    return callouts;
}

} // namespace

CalloutList findCallouts(const PlanPair& plans, const Comparison& comparison, const Schema* schema, const Job& job) {
    return detectAll({plans, comparison, schema,
                      perSideInParallel([&](Side side) { return editedIn(*plans[side], schema); }), sharedBy(plans)},
                     job);
}

CalloutList findCallouts(const Plan& plan, const Comparison& comparison, const Schema* schema, const Job& job) {
    const PlanPair plans{&plan, &plan};
    return detectAll({plans, comparison, schema, {{}, editedIn(plan, schema)}, sharedBy(plans), true}, job);
}

} // namespace plandiff
