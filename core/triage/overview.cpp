#include "core/triage/overview.h"

#include "core/compare/same_edits.h"

#include <algorithm>

namespace plandiff {
namespace {

bool endsAlike(const ValueDiff& node) {
    if (std::ranges::count(node.causes, Cause::Kind::Configuration, &Cause::kind) > 0) {
        return false;
    }
    if (node.children.empty() || node.kind == ValueDiff::Kind::Reordered) {
        const bool movesByItself = !onEitherSide(
            [&](Side side) { return node.values[side].changes() || node.written(side) != Writes::Nothing; });
        return node.isConsequence || movesByItself || node.kind == ValueDiff::Kind::Formatting ||
               looksAlike(node.values.left.after, node.values.right.after);
    }
    return std::ranges::all_of(node.children, endsAlike);
}

void addShared(const ResourceChange& entry, bool movesAlike, Overview& overview) {
    ++overview.both[entry.change.action()];
    overview.both.opened += entry.change.opens() ? 1 : 0;
    overview.movedByBoth += movesAlike && !entry.previousAddress().empty() ? 1 : 0;
    if (entry.change.destroys()) {
        overview.destroyedByBoth.push_back(&entry);
    }
}

void countShared(const PlanPair& plans, const Comparison& comparison, Overview& overview) {
    for (const ResourceChange* entry : comparison.sameInBoth) {
        addShared(*entry, true, overview);
        overview.importedByBoth += entry->change.imports() ? 1 : 0;
    }
    overview.invokedByBoth = plans.right->invocations().size();
    for (const Finding& finding : comparison.whollyExpected) {
        if (finding.topic == Topic::Resource && finding.isInBoth()) {
            addShared(finding.entry(), true, overview);
            overview.importedByBoth += finding.changes.right.imports() ? 1 : 0;
        }
    }
    for (const Finding& finding : comparison.findings) {
        overview.invokedByBoth -= finding.topic == Topic::Invocation && finding.present.right ? 1 : 0;
        if (finding.topic != Topic::Resource || !finding.isInBoth()) {
            continue;
        }
        overview.importedByBoth += finding.changes.left.imports() && finding.changes.right.imports() ? 1 : 0;
        if (finding.actions().left == finding.actions().right && !finding.soleDestroyer()) {
            addShared(finding.entry(), !finding.movesDifferently(), overview);
        }
    }
    std::ranges::sort(overview.destroyedByBoth);
}

void countProgress(const PlanPair& plans, const Comparison& comparison, Overview& overview) {
    overview.remaining =
        static_cast<std::size_t>(std::ranges::count_if(plans.right->changes(), &ResourceChange::isPlanned));
    for (const Finding& finding : comparison.findings) {
        if (finding.topic == Topic::Resource && finding.present.left && finding.entries.left->isPlanned() &&
            !(finding.present.right && finding.entries.right->isPlanned())) {
            const bool isGone = !finding.present.right &&
                                progressOf(*finding.entries.left, *plans.left, *plans.right) == Progress::ValuesThere;
            const bool wasRead = finding.entry().isData() && plans.right->dataSources().contains(finding.name);
            ++(isGone || wasRead || isDone(finding, Side::Left) ? overview.done : overview.dropped);
        }
    }
}

std::vector<ProviderChange> changedProviders(const PlanPair& plans) {
    std::vector<ProviderChange> changes;
    for (const ValuePair& raw :
         differingMembers(each(plans, [](const Plan* plan) { return plan->configuration().providers(); }))) {
        const PerSide<std::string_view> constraints{ProviderConfig{raw.left}.versionConstraint(),
                                                    ProviderConfig{raw.right}.versionConstraint()};
        if (onBothSides(raw) && constraints.left != constraints.right) {
            changes.push_back({raw.right.key(), constraints});
        }
    }
    return changes;
}

/// A provider's version, and the schema versions that come with it, are no edit to the code that is worth the name.
bool isEditToCode(const Finding& finding) {
    return finding.topic == Topic::Configuration && !finding.hostOnly && !finding.isProviderVersion;
}

} // namespace

bool isDone(const Finding& finding, Side side) {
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
    return hasMovedOn && endsAlike(values);
}

Overview overviewOf(const PlanPair& plans, const PlanPair& excused, const Comparison& comparison) {
    Overview overview;
    if (!differs(comparison.verdict) || makeSameEdits(excused)) {
        overview.edits = Overview::Edits::Same;
    } else if (doesNothingNew(excused)) {
        overview.edits = Overview::Edits::NothingNew;
        countProgress(plans, comparison, overview);
    }
    overview.seesCode = plans.left->configuration().raw().isSet() && plans.right->configuration().raw().isSet();
    overview.providers = changedProviders(plans);
    if (comparison.saved) {
        overview.codeDiffers = !std::ranges::all_of(comparison.saved->sources.edits, &SourceEdit::isLayout);
        overview.edits = comparison.saved->altersEdits ? Overview::Edits::Differ : overview.edits;
    }
    overview.edits = plans.left->isDirect() != plans.right->isDirect() ? Overview::Edits::Differ : overview.edits;
    for (const Finding& finding : comparison.findings) {
        overview.codeDiffers = overview.codeDiffers || (overview.seesCode && isEditToCode(finding));
        overview.toolDiffers = overview.toolDiffers || finding.topic == Topic::Tool;

        overview.driftDiffers =
            overview.driftDiffers || (finding.topic == Topic::Drift && finding.isFromOutside() && !finding.echo);
        if (finding.topic == Topic::Variable) {
            overview.variables.push_back(finding.name);
        }
    }
    countShared(plans, comparison, overview);
    return overview;
}

} // namespace plandiff
