#include "core/review/overview.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/causes/causes.h"
#include "core/compare/same_edits.h"
#include "core/compare/shared_edits.h"

#include <algorithm>

namespace plandiff {
namespace {

bool endsAlike(const ValueDiff& node) {
    if (node.differsItself()) {
        const bool movesByItself = !onEitherSide(
            [&](Side side) { return node.values[side].changes() || node.written(side) != Writes::Nothing; });
        return node.isConsequence || movesByItself || node.kind == ValueDiff::Kind::Formatting ||
               looksAlike(node.values.left.after, node.values.right.after);
    }
    return std::ranges::all_of(node.children, endsAlike);
}

void addWork(const ResourceChange& entry, Work& work) {
    ++work.actions[entry.change.action()];
    work.actions.opened += entry.change.opens() ? 1 : 0;
    work.moves += entry.previousAddress().empty() ? 0 : 1;
    work.imports += entry.change.imports() ? 1 : 0;
}

void countShared(const PlanPair& plans, const Comparison& comparison, Overview& overview) {
    for (const ResourceChange* entry : entriesSameInBoth(comparison)) {
        addWork(*entry, overview.both);
        if (entry->change.destroys()) {
            overview.destroyedByBoth.push_back(printable(entry->address));
        }
    }
    overview.both.invocations = plans.right->invocations().size();
    for (const Finding& finding : comparison.findings) {
        overview.both.invocations -= finding.topic == Topic::Invocation && finding.present.right ? 1 : 0;
        if (finding.topic == Topic::Resource && finding.changes.left.destroys() && finding.changes.right.destroys()) {
            overview.destroyedByBoth.push_back(printable(finding.name));
        }
    }
    std::ranges::sort(overview.destroyedByBoth, isNaturallyLess);
}

Overview countsOf(const Comparison& comparison, const CalloutList& callouts) {
    Overview overview{.relation = comparison.relation,
                      .errored = comparison.errored,
                      .reorderedLists = comparison.reorderings.size()};
    for (const Finding& finding : comparison.findings) {
        if (finding.planned && !finding.echo) {
            ++overview.planned[finding.topic];
            overview.moved += finding.movesDifferently() ? 1 : 0;
            if (const std::optional<Side> destroyer = finding.soleDestroyer()) {
                ++overview.onlyDestroyedBy[*destroyer];
            }
        }
    }
    for (const Callout& callout : callouts) {
        overview.callouts.emplace_back(callout.kind, callout.certain);
    }
    return overview;
}

void countProgress(const PlanPair& plans, const Comparison& comparison, const Causes& causes, Overview& overview) {
    overview.remaining =
        static_cast<std::size_t>(std::ranges::count_if(plans.right->changes(), &ResourceChange::isPlanned));
    for (const Finding& finding : comparison.findings) {
        if (finding.topic == Topic::Resource && finding.present.left && finding.entries.left->isPlanned() &&
            !(finding.present.right && finding.entries.right->isPlanned())) {
            const bool isGone = !finding.present.right &&
                                progressOf(*finding.entries.left, *plans.left, *plans.right) == Progress::ValuesThere;
            const bool wasRead = finding.entry().isData() && plans.right->dataSources().contains(finding.name);
            ++(isGone || wasRead || isDone(finding, Side::Left, causes) ? overview.done : overview.dropped);
        }
    }
}

std::vector<std::string> changedProviders(const PlanPair& plans) {
    std::vector<std::string> changes;
    for (const ValuePair& raw :
         differingMembers(each(plans, [](const Plan* plan) { return plan->configuration().providers(); }))) {
        const PerSide<std::string_view> constraints{ProviderConfig{raw.left}.versionConstraint(),
                                                    ProviderConfig{raw.right}.versionConstraint()};
        if (onBothSides(raw) && constraints.left != constraints.right) {
            changes.push_back(printable(raw.right.key()));
        }
    }
    return changes;
}

/// An attribute that only one version of a provider has is no news of what a data source read.
bool readsAnotherValue(const Finding& source) {
    return source.mainDetail() != nullptr &&
           std::ranges::any_of(source.mainDetail()->diff.children, [](const ValueDiff& attribute) {
               return attribute.values.left.after.exists() && attribute.values.right.after.exists();
           });
}

/// A provider's version, and the schema versions that come with it, are no edit to the code that is worth the name.
bool isEditToCode(const Finding& finding) {
    return finding.topic == Topic::Configuration && !finding.hostOnly && !finding.isProviderVersion;
}

} // namespace

bool isDone(const Finding& finding, Side side, const Causes& causes) {
    const Side later = opposite(side);
    const bool isLeftAlone = finding.present[later] && finding.actions()[later] == Action::NoOp &&
                             (finding.entries[later] == nullptr || !finding.entries[later]->isPlanned());
    const bool builds =
        finding.present[side] && (finding.changes[side].alters() || finding.actions()[side] == Action::Create);
    if (!isLeftAlone || !builds || finding.mainDetail() == nullptr) {
        return isLeftAlone && builds;
    }
    // A replacement that changes no value is done only if the object is another one.
    const ValueDiff& values = finding.mainDetail()->diff;
    const bool hasMovedOn = finding.actions()[side] == Action::Create ||
                            !looksAlike(values.values[side].before, values.values[later].before);
    const auto isEditedHere = [&](std::size_t root) { return causes.roots[root].basis == CauseBasis::Edited; };
    return hasMovedOn && endsAlike(values) && std::ranges::none_of(causes.of(finding).ownRoots, isEditedHere);
}

Overview overviewOf(const PlanPair& plans, const PlanPair& excused, const Comparison& comparison,
                    const CalloutList& callouts, const Causes& causes) {
    Overview overview = countsOf(comparison, callouts);
    overview.isPartlyCompared = plans.left->isDirect() != plans.right->isDirect();
    if (!differs(comparison.verdict) || makeSameEdits(excused)) {
        overview.edits = Overview::Edits::Same;
    } else if (doesNothingNew(excused)) {
        overview.edits = Overview::Edits::NothingNew;
        countProgress(plans, comparison, causes, overview);
    }
    overview.seesCode = plans.left->configuration().raw().isSet() && plans.right->configuration().raw().isSet();
    overview.providers = changedProviders(plans);
    if (comparison.saved) {
        overview.codeDiffers = !std::ranges::all_of(comparison.saved->sources.edits, &SourceEdit::isLayout);
        overview.savedAltersEdits = comparison.saved->altersEdits;
        overview.edits = overview.savedAltersEdits ? Overview::Edits::Differ : overview.edits;
    }
    overview.edits = plans.left->isDirect() != plans.right->isDirect() ? Overview::Edits::Differ : overview.edits;
    for (const Finding& finding : comparison.findings) {
        overview.codeDiffers = overview.codeDiffers || (overview.seesCode && isEditToCode(finding));
        overview.dataDiffers = overview.dataDiffers || (finding.isDataSource && readsAnotherValue(finding));
        overview.toolDiffers = overview.toolDiffers || finding.topic == Topic::Tool;

        overview.driftDiffers =
            overview.driftDiffers || (finding.topic == Topic::Drift && finding.isFromOutside() && !finding.echo);
        if (finding.topic == Topic::Variable) {
            overview.variables.push_back(printable(finding.name));
        }
    }
    for (const SavedDifference& fact :
         comparison.saved ? std::span(comparison.saved->facts) : std::span<const SavedDifference>()) {
        const bool isProvider = fact.kind == SavedDifference::Kind::ProviderVersion;
        if (fact.kind != SavedDifference::Kind::State && (!isProvider || overview.providers.empty())) {
            overview.settings.push_back(concat(isProvider ? "version of " : "", printable(fact.label)));
        }
    }
    countShared(plans, comparison, overview);
    return overview;
}

Overview overviewOfOnePlan(const Plan& plan, const Comparison& comparison, const CalloutList& callouts) {
    Overview overview = countsOf(comparison, callouts);
    for (const ResourceChange& entry : plan.changes()) {
        addWork(entry, overview.both);
    }
    overview.both.invocations = plan.invocations().size();
    overview.failedChecks =
        static_cast<std::size_t>(std::ranges::count(comparison.findings, Topic::Check, &Finding::topic));
    return overview;
}

} // namespace plandiff
