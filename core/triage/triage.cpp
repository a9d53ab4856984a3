#include "core/triage/triage.h"

#include "core/triage/patterns.h"

#include <algorithm>

namespace plandiff {
namespace {

bool isEdited(const ValueDiff& leaf) {
    return !looksAlike(leaf.values.left.after, leaf.values.right.after);
}

void pairRenamed(const Comparison& comparison, const CalloutList& callouts, Triage& result) {
    std::unordered_map<const ResourceChange*, const Finding*> findings;
    for (const Callout& callout : callouts) {
        if (callout.renamed) {
            findings.insert({{callout.renamed->from, nullptr}, {callout.renamed->to, nullptr}});
        }
    }
    for (const Finding& finding : comparison.findings) {
        for (const Side side : bothSides) {
            if (const auto wanted = findings.find(finding.entries[side]); wanted != findings.end()) {
                wanted->second = &finding;
            }
        }
    }
    for (const Callout& callout : callouts) {
        const Finding* from = callout.renamed ? findings[callout.renamed->from] : nullptr;
        const Finding* to = callout.renamed ? findings[callout.renamed->to] : nullptr;
        if (from == nullptr || to == nullptr || to->isInBoth()) {
            continue;
        }
        // One row cannot also say what the other plan does to the old address.
        const auto& [old, fresh, within] = *callout.renamed;
        if (within && from->isInBoth() && from->entries[opposite(*within)]->isPlanned()) {
            continue;
        }
        const PlanValue was = within ? old->change.before() : old->change.after();
        std::optional<ValueDiff> diff =
            diffValues({{was, was}, {fresh->change.after(), fresh->change.after()}}, {.attributes = true});
        RenamedResource& renamed = result.renamed[to] = {from, within};
        if (diff && keepLeaves(*diff, isEdited)) {
            renamed.edits = Detail{{}, {Scope::Kind::Resource, std::string(fresh->address)}, std::move(*diff), {}};
        }
    }
}

Triage foldAll(Triage result, const PlanPair& plans, const Comparison& comparison, const CalloutList& callouts,
               const Job& job) {
    pairRenamed(comparison, callouts, result);
    Folding folding(plans, comparison, result);
    for (const auto& [to, renamed] : result.renamed) {
        for (const Finding* finding : {to, renamed.from}) {
            std::ranges::for_each(folding.leavesOf(*finding), [](Leaf& leaf) { leaf.isFolded = true; });
        }
    }
    for (const auto pattern : {foldBookkeeping, foldDoneWork, foldMoves, foldModuleEdits, foldMirrors,
                               foldProviderVersions, foldGivenByCloud, foldNowKnown, foldWithinResources,
                               foldTwinSources, foldSubstitutions, foldSameEdits, foldSaidAbove, foldInstances}) {
        job.throwIfCancelled();
        pattern(folding);
    }
    // An attribute that only one version of a provider has is no news of what a data source read.
    result.overview.dataDiffers = std::ranges::any_of(comparison.findings, [&](const Finding& finding) {
        return finding.isDataSource && finding.isInBoth() &&
               std::ranges::any_of(folding.leavesOf(finding), [&](const Leaf& leaf) {
                   const auto fold = result.foldOfValue.find(leaf.node);
                   return fold == result.foldOfValue.end() ||
                          result.folds[fold->second].kind != Fold::Kind::ProviderVersion;
               });
    });
    return result;
}

} // namespace

Triage triage(const PlanPair& plans, Overview overview, const Comparison& comparison, const CalloutList& callouts,
              const Job& job) {
    return foldAll({std::move(overview)}, plans, comparison, callouts, job);
}

Triage triageOnePlan(const Plan& plan, const Comparison& comparison, const CalloutList& callouts, const Job& job) {
    return foldAll({}, {&plan, &plan}, comparison, callouts, job);
}

int rankOf(const Finding& finding) {
    const int base = static_cast<int>(finding.topic) * 10;
    if (finding.topic != Topic::Resource) {
        return base;
    }
    if (const std::optional<Side> destroyer = finding.soleDestroyer()) {
        return base + (destroyer == Side::Right ? 0 : 1);
    }
    const PerSide<Action> actions = finding.actions();
    if (!finding.planned || (finding.isInBoth() && actions == PerSide<Action>{Action::NoOp, Action::NoOp})) {
        return base + (finding.isInBoth() ? 6 : 7);
    }
    if (finding.followsOthers) {
        return base + 5;
    }
    return base + (!finding.isInBoth() ? 3 : (actions.left != actions.right ? 2 : 4));
}

} // namespace plandiff
