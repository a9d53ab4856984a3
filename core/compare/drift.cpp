#include "core/compare/drift.h"

#include "core/compare/upgrade.h"
#include "core/plan/edit_tree.h"
#include "core/text/respelling.h"

#include <algorithm>

namespace plandiff {
namespace {

Drifted driftOfEdit(const Edit& edit) {
    Drifted most = Drifted::None;
    for (const Edit& child : edit.children) {
        most = std::max(most, driftOfEdit(child));
    }
    const auto& [before, after] = edit.values;
    const std::optional<Respelling> respelling =
        respellingOf(before.value().text(), after.value().text(), edit.known.spelling());
    if ((!edit.children.empty() && !edit.isReordered) || before.value().isNull() || looksAlike(before, after) ||
        (respelling && isSameValue(*respelling))) {
        return most;
    }
    return std::max(most, edit.known.is(Role::Moves) ? Drifted::ByItself : Drifted::Outside);
}

/// A refresh sorts the remote tags into `tags` by the provider's default tags, so an edit to those moves a tag in or
/// out of `tags`, while the map of all of them stays as it was.
bool onlyRegroups(const Transition& resource, std::string_view attribute) {
    const Transition own = resource.member(attribute);
    const std::vector<std::string_view> keys = keysOfAny({own.before, own.after});
    return !keys.empty() && std::ranges::any_of(resource.before.keys(), [&](std::string_view name) {
        const Transition all = resource.member(name);
        return name != attribute && all.before.isObject() && !all.changes() &&
               std::ranges::all_of(keys, [&](std::string_view key) {
                   const Transition entry = own.member(key);
                   return !entry.changes() || sameValue(all.before.member(key), entry.latest());
               });
    });
}

} // namespace

Drifted driftIn(const Plan& plan, const ResourceChange& drift, std::string_view attribute) {
    const Transition values = drift.change.values().member(attribute);
    if (looksAlike(values.before, values.after) || onlyRegroups(drift.change.values(), attribute)) {
        return Drifted::None;
    }
    if (values.before.value().isSet()) {
        return driftOfEdit(editTree(
            values, {.known = KnownPlace::ofResource(drift.type()).member(attribute), .opensDocuments = false}));
    }
    // The state had no value. It is someone's doing only if the plan takes it away again.
    const ResourceChange* entry = plan.changes().find(drift.address);
    const bool isUndone = entry != nullptr && entry->change.alters() &&
                          !looksAlike(values.after, entry->change.after().member(attribute));
    return isUndone ? Drifted::Outside : Drifted::None;
}

bool changedOutside(const Plan& plan, const ResourceChange& drift, std::string_view attribute) {
    return driftIn(plan, drift, attribute) != Drifted::None;
}

bool changedOutside(const Plan& plan, const ResourceChange& drift) {
    return drift.change.action() != Action::Update ||
           std::ranges::any_of(drift.change.after().keys(),
                               [&](std::string_view key) { return changedOutside(plan, drift, key); });
}

DriftKind kindOfDrift(const Finding& drift, const PlanPair& plans, const Relation& relation) {
    // Of drift that both plans have, only the part that differs is shown.
    const auto isOutside = [&](Side side) {
        if (!drift.present[side] || !drift.isInBoth() || drift.mainDetail() == nullptr ||
            drift.actions()[side] != Action::Update) {
            return drift.present[side] && changedOutside(*plans[side], *drift.entries[side]);
        }
        return std::ranges::any_of(drift.mainDetail()->diff.children, [&](const ValueDiff& attribute) {
            return changedOutside(*plans[side], *drift.entries[side], attribute.key);
        });
    };
    if (!onEitherSide(isOutside)) {
        return DriftKind::FilledIn;
    }
    if (relation.kind == Relation::Kind::TwoStates) {
        return DriftKind::OfAnotherState;
    }
    const auto entries = each(plans, [&](const Plan* plan) { return plan->changes().find(drift.name); });
    return upgradeOf(entries, plans) ? DriftKind::OutsideOrUpgrade : DriftKind::Outside;
}

} // namespace plandiff
