#include "core/review/analysis.h"

#include "core/base/parallel.h"
#include "core/base/unicode.h"
#include "core/callouts/detectors.h"
#include "core/compare/common_form.h"
#include "core/compare/unseen_values.h"
#include "core/review/expected_rows.h"
#include "core/risks/risks.h"
#include "core/secrets/secret_keys.h"
#include "core/secrets/secret_pool.h"

namespace plandiff {
namespace {

/// `compared` are the forms of the plans that the rows borrow from.
MaskedPlansPtr mask(const PerSide<PlanPtr>& plans, const PerSide<PlanPtr>& compared, const ExplainOptions& options,
                    bool isOfOnePlan) {
    const auto masked = std::make_shared<MaskedPlans>(
        isOfOnePlan && options.beside ? PerSide<PlanPtr>{options.beside, plans.right} : plans, options.schema,
        MaskOptions{options.hideValues, options.trustsMarks,
                    options.secretsKnown ? &options.secretsKnown->text() : nullptr, options.rules});
    masked->keptAlive = {compared.left, compared.right, options.secretsKnown};
    masked->isOfOnePlan = isOfOnePlan;
    masked->plans.left = &plans.left->plan(); // the masker alone knows the plan beside
    return masked;
}

Notes noticesOn(const MaskedPlans& masked, const ExplainOptions& options) {
    Notes notices;
    if (options.hideValues) {
        notices.push_back({Say::ValuesHidden});
    }
    const auto soleSide = [](const PerSide<bool>& holds) {
        return holds.left == holds.right ? std::nullopt : std::optional(holds.left ? Side::Left : Side::Right);
    };
    if (const auto old = each(masked.plans, &Plan::lacksMarks); old.left || old.right) {
        notices.push_back({.say = Say::LacksMarks, .count = masked.isOfOnePlan ? 1U : 2U, .side = soleSide(old)});
    }
    if (const auto direct = each(masked.plans, &Plan::isDirect); direct.left || direct.right) {
        notices.push_back(
            {.say = options.trustsMarks ? Say::DirectMayShow : Say::DirectMayHide, .side = soleSide(direct)});
    }
    return notices;
}

/// A plan that is read directly and a JSON plan each hold what the other lacks.
Verdict withWhatIsNotCompared(Verdict verdict, const PerSide<PlanPtr>& plans) {
    return plans.left->isDirect() != plans.right->isDirect() && !differs(verdict) ? Verdict::ContextDiffers : verdict;
}

/// For plans that are called the same: the scripts, templates, expressions and sources that they do not hold.
void addWhatWasNotCompared(const PerSide<PlanPtr>& plans, Notes& notices) {
    if (plans.left->wasEncrypted() || plans.right->wasEncrypted()) {
        notices.push_back({Say::EncryptedNotCompared});
    } else if ((plans.left->saved() == nullptr) != (plans.right->saved() == nullptr)) {
        notices.push_back({Say::SourcesNotCompared});
    }
    const UnheldInputs unheld = unheldInputsOf(plans.right->plan());
    for (const auto& [say, users] : {std::pair{Say::ScriptsNotCompared, &unheld.scriptRunners},
                                     {Say::FilesNotCompared, &unheld.templateReaders},
                                     {Say::UnknownsNotCompared, &unheld.unknownUsers}}) {
        if (!users->empty()) {
            std::ranges::transform(*users, std::back_inserter(notices.emplace_back(Note{say}).names), printable);
        }
    }
}

PlanSummary summaryOf(const PlanPtr& plan, bool isStrictToo) {
    PlanSummary summary = plan ? summarize(*plan) : PlanSummary();
    if (isStrictToo && !summary.stableFingerprint.empty()) {
        summary.strictFingerprint = plan->fingerprint(Scheme::Strict1).text();
    }
    return summary;
}

void analysePair(const PerSide<PlanPtr>& plans, Analysis& analysis) {
    const ExplainOptions& options = analysis.options;
    Comparison& comparison = analysis.comparison;
    Report& summary = analysis.summary;
    const PerSide<PlanPtr> forms = comparableFormsOf(plans);
    const auto planOf = [](const PlanPtr& plan) { return &plan->plan(); };
    analysis.compared = each(forms, planOf);
    const auto masking = onDemand([plans, forms, options] { return mask(plans, forms, options, false); });
    analysis.spareCores = startOnSpareCores(masking, analysis.hashed.right, analysis.hashed.left);
    comparison = comparePlans(forms, options.schema.get(), options.job);
    std::tie(analysis.causes, analysis.callouts) = inParallel(
        // Rules take findings away, and causes point at those that are left.
        [&] { return options.rules ? Causes() : findCauses(analysis.compared, comparison, options.job); },
        [&] {
            analysis.risks = findRisks(each(plans, planOf));
            return findCallouts(analysis.compared, comparison, options.schema.get(), options.job);
        });
    summary.verdict = withWhatIsNotCompared(comparison.verdict, plans);
    for (const Finding& finding : comparison.findings) {
        if (finding.topic == Topic::Resource) {
            summary.resources.push_back(perSide([&](Side side) {
                return finding.present[side] ? std::optional(std::string(finding.address(side))) : std::nullopt;
            }));
        }
    }
    analysis.expected.excused = forms;
    if (options.rules) {
        analysis.expected = setAsideExpected(comparison, forms, RuleTree(*options.rules, options.today));
        summary.rules = outcomeOf(analysis.expected, *options.rules, options.today);
        summary.rules->verdict = withWhatIsNotCompared(comparison.verdict, plans);
        analysis.causes = findCauses(analysis.compared, comparison, options.job);
    }
    if (comparison.saved) {
        summary.saved.emplace(comparison.saved->facts.size() + comparison.saved->sources.edits.size());
    }
    const PlanPair excused = each(analysis.expected.excused, planOf);
    summary.overview = overviewOf(each(plans, planOf), excused, comparison, analysis.callouts, analysis.causes);
    if (masking.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        analysis.hashed.left.wait(); // hashes it on this thread, which would otherwise only wait for the masker
    }
    analysis.masked = masking.get();
}

void analyseOne(const PlanPtr& plan, Analysis& analysis) {
    const ExplainOptions& options = analysis.options;
    Report& summary = analysis.summary;
    analysis.spareCores = startOnSpareCores(analysis.hashed.right);
    analysis.masked = mask({plan, plan}, {}, options, true);
    analysis.compared = analysis.masked->plans;
    analysis.comparison = compareWithNothing(plan->plan(), options.schema.get(), options.job);
    analysis.callouts = findCallouts(plan->plan(), analysis.comparison, options.schema.get(), options.job);
    analysis.risks = findRisks(plan->plan());
    summary.isOfOnePlan = true;
    summary.overview = overviewOfOnePlan(plan->plan(), analysis.comparison, analysis.callouts);
    if (options.rules) {
        analysis.expected = setAsideExpected(analysis.comparison, RuleTree(*options.rules, options.today));
        // A rule that is for two plans has no use in one.
        summary.rules = outcomeOf(analysis.expected, *options.rules, options.today);
        summary.rules->unused.clear();
    }
    analysis.causes = findCauses(plan->plan(), analysis.comparison, options.job);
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

PerSide<PlanSummary> summariesOf(Analysis& analysis) try {
    // The spare cores start with the right plan.
    PerSide<PlanSummary> summaries{analysis.hashed.left.get(), analysis.hashed.right.get()};
    analysis.spareCores = {};
    return summaries;
} catch (const std::bad_alloc&) {
    throw outOfMemory("");
}

Analysis analyse(const PerSide<PlanPtr>& plans, const ExplainOptions& options) try {
    Analysis analysis{options};
    options.job.begin("Comparing");
    const PlanPtr& last = plans.right ? plans.right : plans.left;
    const bool isPair = plans.left && plans.right;
    analysis.hashed = each(PerSide<PlanPtr>{isPair ? plans.left : nullptr, last}, [&](const PlanPtr& plan) {
        return onDemand([plan, isStrictToo = options.strictFingerprint] { return summaryOf(plan, isStrictToo); });
    });
    const SecretKeys keys(isPair ? std::vector{&plans.left->plan(), &last->plan()} : std::vector{&last->plan()},
                          options.rules);
    const auto shown = [&](const PlanPtr& plan) { return keys.empty() ? plan : keys.hiddenIn(*plan); };
    if (isPair) {
        analysePair(each(plans, shown), analysis);
    } else {
        analyseOne(shown(last), analysis);
    }
    Report& summary = analysis.summary;
    summary.notices = noticesOn(*analysis.masked, options);
    if (!summary.isOfOnePlan && !differs(unexpectedVerdict(summary))) {
        addWhatWasNotCompared(analysis.masked->owners, summary.notices);
    }
    if (options.rules && plans.right) {
        summary.forbidden = findBreaches(plans.right->plan(), *options.rules, isPair ? &plans.left->plan() : nullptr);
        for (Breach& breach : summary.forbidden) {
            breach.address = keys.hiddenIn(breach.address);
        }
    }
    if (options.rules && options.namesIdleRules) {
        std::ranges::move(idleRuleNotices(*options.rules, *summary.rules), std::back_inserter(summary.notices));
    }
    return analysis;
} catch (const std::bad_alloc&) {
    throw outOfMemory("");
}

} // namespace plandiff
