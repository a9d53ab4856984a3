#include "core/compare/comparison.h"

#include <algorithm>
#include <iterator>

namespace plandiff {
namespace {

std::vector<json::Value> plannedEntries(const Plan& plan) {
    std::vector<json::Value> entries;
    for (const ResourceChange& entry : plan.changes()) {
        if (entry.isPlanned()) {
            entries.push_back(entry.raw);
        }
    }
    return entries;
}

std::vector<json::Value> plannedOutputs(const Plan& plan) {
    std::vector<json::Value> outputs;
    std::ranges::copy_if(plan["output_changes"], std::back_inserter(outputs),
                         [](json::Value output) { return Change(output).action() != Action::NoOp; });
    return outputs;
}

bool samePlannedChanges(const Plan& left, const Plan& right) {
    const auto same = [](json::Value a, json::Value b) { return a.key() == b.key() && json::equal(a, b); };
    const auto sameList = [&](std::string_view key) {
        return json::equal(left[key], right[key]) ||
               (PlanValue(left[key]).isEmpty() && PlanValue(right[key]).isEmpty());
    };
    return std::ranges::equal(plannedEntries(left), plannedEntries(right), same) &&
           std::ranges::equal(plannedOutputs(left), plannedOutputs(right), same) &&
           std::ranges::all_of(sideEffectSections, sameList);
}

} // namespace

Verdict decideVerdict(const PerSide<PlanPtr>& plans) {
    if (plans.left->fingerprint() == plans.right->fingerprint()) {
        return json::equal(plans.left->asWritten(), plans.right->asWritten()) ? Verdict::Identical : Verdict::OrderOnly;
    }
    return samePlannedChanges(plans.left->plan(), plans.right->plan()) ? Verdict::ContextDiffers
                                                                       : Verdict::ChangesDiffer;
}

} // namespace plandiff
