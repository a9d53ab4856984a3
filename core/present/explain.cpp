#include "core/present/explain.h"

#include "core/base/parallel.h"
#include "core/base/unicode.h"
#include "core/callouts/detectors.h"
#include "core/compare/common_form.h"
#include "core/present/expected_group.h"
#include "core/present/groups.h"
#include "core/present/headline.h"
#include "core/present/saved_group.h"
#include "core/secrets/secret_pool.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

/// `compared` are the forms of the plans that the rows borrow from.
MaskedPlansPtr mask(const PerSide<PlanPtr>& plans, const PerSide<PlanPtr>& compared, const ExplainOptions& options,
                    bool isOfOnePlan) {
    const auto masked = std::make_shared<MaskedPlans>(
        plans, options.schema,
        MaskOptions{options.hideValues, options.trustsMarks,
                    options.secretsKnown ? &options.secretsKnown->text() : nullptr, options.rules});
    masked->keptAlive = {compared.left, compared.right, options.secretsKnown};
    if (options.secretsFound != nullptr) {
        options.secretsFound->add(masked->masker.secretText());
    }
    masked->keepsSources = options.nestable;
    masked->isOfOnePlan = isOfOnePlan;
    return masked;
}

std::vector<std::string> noticesOn(const MaskedPlans& masked, const ExplainOptions& options) {
    std::vector<std::string> notices;
    if (options.hideValues) {
        notices.emplace_back("Values are hidden on request.");
    }
    const auto old = perSide([&](Side side) { return masked.plans[side]->lacksMarks(); });
    if (old.left || old.right) {
        notices.push_back(fmt::format(
            "All values are hidden: {} from before Terraform 0.15, which does not mark what is secret.",
            old.left && old.right ? (masked.isOfOnePlan ? "the plan comes" : "both plans come")
                                  : fmt::format("the {} comes", planName(old.left ? Side::Left : Side::Right))));
    }
    const auto direct = each(masked.plans, &Plan::isDirect);
    if (direct.left != direct.right) {
        notices.push_back(
            fmt::format("The {} was read directly, and the other is JSON. Only their changes to resources and outputs, "
                        "and their drift, could be compared: not variables, configuration, state, checks, actions or "
                        "sources. Convert the saved plan to compare it all.",
                        planName(direct.left ? Side::Left : Side::Right)));
    } else if (direct.left) {
        notices.emplace_back("A saved plan that is read directly, as here, has no fingerprint.");
    }
    if (direct.left || direct.right) {
        notices.back() +=
            options.trustsMarks
                ? " A secret that lacks its mark is shown."
                : " Variables are hidden, and so are values that could lack a sensitive mark, as in a replacement.";
    }
    return notices;
}

/// A plan that is read directly and a JSON plan each hold what the other lacks.
Verdict withWhatIsNotCompared(Verdict verdict, const PerSide<PlanPtr>& plans) {
    return plans.left->isDirect() != plans.right->isDirect() && !differs(verdict) ? Verdict::ContextDiffers : verdict;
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

std::vector<Row> withCallouts(const MaskedPlansPtr& masked, const Comparison& comparison, const CalloutList& callouts,
                              DifferenceGroups differences, std::vector<CalloutItem>& items) {
    std::vector<Row> groups;
    groups.push_back(calloutGroup(masked, comparison, callouts, differences, items));
    groups.push_back(std::move(differences.changes));
    groups.push_back(std::move(differences.context));
    return groups;
}

bool isEmpty(const Row& group) {
    return group.count == 0 && group.children.empty();
}

void addBreaches(const Plan& plan, const ExplainOptions& options, Report& report) {
    if (options.rules) {
        report.forbidden = findBreaches(plan, *options.rules);
        const std::vector<std::string> sentences = breachesInWords(report.forbidden);
        report.notices.insert(report.notices.begin(), sentences.begin(), sentences.end());
    }
}

/// With one plan there is nothing to say of another.
void clearLeftCells(Row& row) {
    row.cells.left = {};
    std::ranges::for_each(row.children, clearLeftCells);
}

} // namespace

PlanSummary summarize(const NormalizedPlan& plan) {
    return {printable(plan.name()),
            printable(plan.plan().tool()),
            plan.isDirect() ? "" : plan.fingerprint().text(),
            {},
            plan.plan().actionCounts(),
            printable(plan.plan().timestamp())};
}

Report explain(const PerSide<PlanPtr>& plans, const ExplainOptions& options) try {
    const Job& job = options.job;
    const Schema* schema = options.schema.get();
    job.begin("Comparing");
    const bool isMixed = plans.left->isDirect() != plans.right->isDirect();
    const PerSide<PlanPtr> forms = comparableFormsOf(plans);
    const PlanPair pair{&forms.left->plan(), &forms.right->plan()};
    auto [found, masked] = inParallel(
        [&] {
            Comparison compared = comparePlans(forms, schema, job);
            CalloutList noticed = findCallouts(pair, compared, schema, job);
            return std::pair(std::move(compared), std::move(noticed));
        },
        [&] { return mask(plans, forms, options, false); });
    auto& [comparison, callouts] = found;

    job.begin("Explaining");
    Report report{.verdict = withWhatIsNotCompared(comparison.verdict, plans),
                  .plans = {summarize(*plans.left), summarize(*plans.right)},
                  .notices = noticesOn(*masked, options),
                  .resources = differingResources(comparison)};
    Expected expected{.excused = forms};
    Row expectedRows;
    if (options.rules) {
        expected = setAsideExpected(comparison, forms, RuleTree(*options.rules, options.today));
        expectedRows = expectedGroup(masked, expected, options, report);
        report.rules->verdict = withWhatIsNotCompared(comparison.verdict, plans);
    }
    const PlanPair excused{&expected.excused.left->plan(), &expected.excused.right->plan()};
    const Triage triaged = triage(pair, overviewOf(masked->plans, excused, comparison), comparison, callouts, job);
    std::vector<FindingRow> rows = findingRows(masked, comparison.findings, job);
    const Row order = orderGroup(masked, comparison.reorderings, report.order);
    if (options.flatGroups) {
        report.groups =
            withCallouts(masked, comparison, callouts, flatGroups(*masked, comparison, rows), report.callouts);
        report.groups.insert(report.groups.end(), {expectedRows, order, unchangedGroup(masked, comparison)});
    }
    std::vector<CalloutItem> items;
    report.review =
        withCallouts(masked, comparison, callouts, reviewGroups(masked, comparison, triaged, std::move(rows)),
                     options.flatGroups ? items : report.callouts);
    const Row saved = comparison.saved ? savedGroup(masked, *comparison.saved, report) : Row();
    report.review.insert(report.review.end(),
                         {saved, expectedRows, order, sameInBothGroup(masked, comparison, triaged.overview)});
    std::erase_if(report.groups, isEmpty);
    std::erase_if(report.review, isEmpty);
    comparison.verdict = unexpectedVerdict(report);
    report.headline =
        headline(comparison, triaged.overview, report.callouts, report.rules ? report.rules->expected : 0);
    if (isMixed && comparison.findings.empty()) {
        report.headline =
            "The plans make the same changes to resources and outputs, but the rest could not be compared.";
    }
    report.answers = answers(comparison, triaged.overview);
    if (!differs(comparison.verdict)) {
        std::ranges::move(whatWasNotCompared(masked->plans), std::back_inserter(report.notices));
    }
    addBreaches(plans.right->plan(), options, report);

    if (options.strictFingerprint) {
        const auto strict = perSideInParallel(
            [&](Side side) { return plans[side]->isDirect() ? "" : plans[side]->fingerprint(Scheme::Strict1).text(); });
        report.plans.left.strictFingerprint = strict.left;
        report.plans.right.strictFingerprint = strict.right;
    }
    return report;
} catch (const std::bad_alloc&) {
    throw outOfMemory("");
}

Report describe(const PlanPtr& plan, const ExplainOptions& options) try {
    const Job& job = options.job;
    job.begin("Explaining");
    const MaskedPlansPtr masked = mask({plan, plan}, {}, options, true);
    const Comparison comparison = compareWithNothing(plan->plan(), options.schema.get(), job);
    const CalloutList callouts = findCallouts(plan->plan(), comparison, options.schema.get(), job);
    const Triage triaged = triageOnePlan(plan->plan(), comparison, callouts, job);

    Report report{.plans = {{}, summarize(*plan)}, .notices = noticesOn(*masked, options), .isOfOnePlan = true};
    report.review = withCallouts(
        masked, comparison, callouts,
        reviewGroups(masked, comparison, triaged, findingRows(masked, comparison.findings, job)), report.callouts);
    report.review.push_back(unchangedGroup(masked, comparison));
    std::erase_if(report.review, isEmpty);
    std::ranges::for_each(report.review, clearLeftCells);
    report.headline = headlineOfOnePlan(comparison, report.callouts);
    addBreaches(plan->plan(), options, report);
    if (options.strictFingerprint && !plan->isDirect()) {
        report.plans.right.strictFingerprint = plan->fingerprint(Scheme::Strict1).text();
    }
    return report;
} catch (const std::bad_alloc&) {
    throw outOfMemory("");
}

} // namespace plandiff
