#include "core/compare/comparison.h"
#include "core/fingerprint/edits.h"

#include <algorithm>
#include <iterator>

namespace plandiff {
namespace {

bool samePlannedChanges(const Plan& left, const Plan& right) {
    const auto same = [](json::Value a, json::Value b) { return a.key() == b.key() && json::equal(a, b); };
    const auto sameList = [&](std::string_view key) {
        return json::equal(left[key], right[key]) ||
               (PlanValue(left[key]).isEmpty() && PlanValue(right[key]).isEmpty());
    };
    // A plan that errored stopped early, so its lists do not say what it would have done.
    return left.errored() == right.errored() &&
           std::ranges::equal(plannedChanges(left), plannedChanges(right), same, &ResourceChange::raw,
                              &ResourceChange::raw) &&
           std::ranges::equal(plannedOutputs(left), plannedOutputs(right), same, &Change::raw, &Change::raw) &&
           std::ranges::all_of(sideEffectSections, sameList);
}

} // namespace

Verdict decideVerdict(const PerSide<PlanPtr>& plans) {
    // The first test stops at the first difference, so plans that differ need not wait to be hashed.
    if (json::equal(plans.left->normalForm(Scheme::Stable1), plans.right->normalForm(Scheme::Stable1)) &&
        plans.left->fingerprint() == plans.right->fingerprint()) {
        return json::equal(plans.left->asWritten(), plans.right->asWritten()) ? Verdict::Identical : Verdict::OrderOnly;
    }
    return samePlannedChanges(plans.left->plan(), plans.right->plan()) ? Verdict::ContextDiffers
                                                                       : Verdict::ChangesDiffer;
}

} // namespace plandiff
