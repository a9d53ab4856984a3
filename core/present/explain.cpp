#include "core/present/explain.h"

#include "core/base/parallel.h"
#include "core/base/unicode.h"
#include "core/callouts/detectors.h"
#include "core/present/groups.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

std::vector<std::string> noticesOn(const PerSide<PlanPtr>& plans, const ExplainOptions& options) {
    std::vector<std::string> notices;
    if (options.hideValues) {
        notices.emplace_back("Values are hidden on request.");
    }
    const auto old = perSide([&](Side side) { return plans[side]->plan().lacksMarks(); });
    if (old.left || old.right) {
        notices.push_back(fmt::format(
            "All values are hidden: {} from before Terraform 0.15, which does not mark what is secret.",
            old.left && old.right ? "both plans come"
                                  : fmt::format("the {} comes", planName(old.left ? Side::Left : Side::Right))));
    }
    return notices;
}

std::vector<PerSide<std::optional<std::string>>> differingResources(const Comparison& comparison) {
    std::vector<PerSide<std::optional<std::string>>> resources;
    for (const Finding& finding : comparison.findings) {
        if (finding.topic == Topic::Resource) {
            resources.push_back(perSide([&](Side side) {
                return finding.present[side] ? std::optional(std::string(finding.address(side))) : std::nullopt;
            }));
        }
    }
    return resources;
}

} // namespace

PlanSummary summarize(const NormalizedPlan& plan) {
    return {printable(plan.name()),
            printable(plan.plan().tool()),
            plan.fingerprint().text(),
            {},
            plan.plan().actionCounts()};
}

Report explain(const PerSide<PlanPtr>& plans, const ExplainOptions& options) try {
    const Job& job = options.job;
    const Schema* schema = options.schema.get();
    job.begin("Comparing");
    const auto [found, masked] = inParallel(
        [&] {
            Comparison compared = comparePlans(plans, schema, job);
            CalloutList noticed = findCallouts({&plans.left->plan(), &plans.right->plan()}, compared, schema, job);
            return std::pair(std::move(compared), std::move(noticed));
        },
        [&] { return MaskedPlansPtr(std::make_shared<MaskedPlans>(plans, options.schema, options.hideValues)); });
    const auto& [comparison, callouts] = found;

    job.begin("Explaining");
    Report report{.verdict = comparison.verdict,
                  .plans = {summarize(*plans.left), summarize(*plans.right)},
                  .notices = noticesOn(plans, options),
                  .resources = differingResources(comparison)};
    DifferenceGroups differences = differenceGroups(masked, comparison, job);
    report.groups.push_back(calloutGroup(masked, callouts, differences, report.callouts));
    report.headline = headline(comparison, report.groups.front());
    report.groups.push_back(std::move(differences.changes));
    report.groups.push_back(std::move(differences.context));
    report.groups.push_back(orderGroup(masked, comparison.reorderings, report.order));
    report.groups.push_back(unchangedGroup(masked, comparison));
    std::erase_if(report.groups, [](const Row& group) { return group.count == 0 && group.children.empty(); });

    if (options.strictFingerprint) {
        const auto strict =
            perSideInParallel([&](Side side) { return plans[side]->fingerprint(Scheme::Strict1).text(); });
        report.plans.left.strictFingerprint = strict.left;
        report.plans.right.strictFingerprint = strict.right;
    }
    return report;
} catch (const std::bad_alloc&) {
    throw outOfMemory("");
}

} // namespace plandiff
