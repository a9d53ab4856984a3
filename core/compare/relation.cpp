#include "core/compare/relation.h"

#include "core/base/text.h"
#include "core/compare/plan_order.h"
#include "core/compare/upgrade.h"
#include "core/knowledge/knowledge.h"

#include <algorithm>
#include <unordered_set>

namespace plandiff {
namespace {

bool hasText(const PlanValue& value) {
    return !value.value().text().empty();
}

bool textsDiffer(const PlanValue& first, const PlanValue& second) {
    return hasText(first) && hasText(second) && lowerCased(first.value().text()) != lowerCased(second.value().text());
}

bool identifies(std::string_view attribute) {
    static const KnownPlace anyResource = KnownPlace::ofResource("");
    return anyResource.member(attribute).is(Role::Identifies);
}

/// Two accounts can have a role of one name, and so of one id.
bool identitiesDiffer(const PlanValue& first, const PlanValue& second) {
    return std::ranges::any_of(differingKeys(first, second), [&](std::string_view key) {
        return identifies(key) && textsDiffer(first.member(key), second.member(key));
    });
}

bool namesDiffer(const PlanValue& planned, const PlanValue& stored, const KnownPlace& known) {
    return std::ranges::any_of(planned.keys(), [&](std::string_view key) {
        const bool isName = identifies(key) || known.member(key).is(Role::Names);
        return isName && textsDiffer(planned.member(key), stored.member(key));
    });
}

bool holdSameElements(const PlanValue& first, const PlanValue& second) {
    const auto hashes = each(PerSide<PlanValue>{first, second}, [](const PlanValue& array) {
        std::vector<std::uint64_t> all;
        std::ranges::transform(array.elements(), std::back_inserter(all), &PlanValue::hash);
        std::ranges::sort(all);
        return all;
    });
    return hashes.left == hashes.right;
}

/// Leaves aside what only a refresh fills in, and what another version of the provider does to a stored value: it adds
/// an attribute, turns a block into an object or a list into a set, and, if `isUpgraded`, mends the case of an id.
bool valuesConflict(const PlanValue& first, const PlanValue& second, bool isUpgraded) {
    if (sameValue(first, second)) {
        return false;
    }
    if (first.isObject() && second.isObject()) {
        return std::ranges::any_of(first.keys(), [&](std::string_view key) {
            return valuesConflict(first.member(key), second.member(key), isUpgraded);
        });
    }
    if (first.isArray() && second.isArray() && first.value().size() == second.value().size()) {
        const auto agree = [&](const PlanValue& a, const PlanValue& b) { return !valuesConflict(a, b, isUpgraded); };
        return !std::ranges::equal(first.elements(), second.elements(), agree) && !holdSameElements(first, second);
    }
    const auto holdsScalar = [](const PlanValue& value) {
        bool found = false;
        forEachScalar(value, 0, [&](json::Value, std::uint64_t) { found = true; });
        return found;
    };
    const bool isReshaped = first.isObject() != second.isObject() || first.isArray() != second.isArray();
    const bool isRespelt = hasText(first) && hasText(second) && !textsDiffer(first, second);
    return first.value().isSet() && second.value().isSet() && (holdsScalar(first) || holdsScalar(second)) &&
           !(isUpgraded && (isReshaped || isRespelt));
}

/// Whether the state now holds another value at a place that the plan left unknown.
bool unknownWasSet(const PlanValue& planned, const PlanValue& was, const PlanValue& now) {
    if (planned.isUnknown() || !planned.holdsUnknown()) {
        return planned.isUnknown() && was.exists() && now.value().isSet() && !looksAlike(was, now);
    }
    for (std::size_t i = 0; planned.isArray() && planned.value().size() == now.value().size() && i < now.value().size();
         ++i) {
        if (unknownWasSet(planned.element(i), was.element(i), now.element(i))) {
            return true;
        }
    }
    return std::ranges::any_of(planned.keys(), [&](std::string_view key) {
        return unknownWasSet(planned.member(key), was.member(key), now.member(key));
    });
}

Progress progressOfEdit(const ResourceChange& entry, const PlanValue& was, const PlanValue& now) {
    const Change& change = entry.change;
    const bool replaces = change.action() == Action::Replace;
    const bool getsNewIdentity = std::ranges::any_of(
        change.after().unknownMask(), [](json::Value mask) { return mask.isTrue() && identifies(mask.key()); });
    if (identitiesDiffer(was, now) && !replaces && !getsNewIdentity && identitiesDiffer(change.after(), now)) {
        return Progress::OtherObject;
    }
    if (replaces && identitiesDiffer(was, now)) {
        const KnownPlace known = KnownPlace::ofResource(entry.type());
        // The API may respell a name, so the one from before fits too.
        return namesDiffer(change.after(), now, known) && namesDiffer(change.before(), now, known)
                   ? Progress::OtherObject
                   : Progress::Applied;
    }
    // A replacement leaves every computed value unknown, also those that move by themselves.
    const bool hasIdentity = std::ranges::any_of(
        was.keys(), [&](std::string_view key) { return identifies(key) && hasText(was.member(key)); });
    if ((!replaces || !hasIdentity) && unknownWasSet(change.after(), was, now)) {
        return Progress::Applied;
    }
    const bool landed = std::ranges::any_of(change.after().keys(), [&](std::string_view key) {
        const Transition edit = change.values().member(key);
        return !looksAlike(edit.before, edit.after) && !looksAlike(was.member(key), now.member(key)) &&
               looksAlike(edit.after, now.member(key));
    });
    return landed ? Progress::ValuesThere : Progress::NotSeen;
}

/// If so, the plan's lack of that resource says nothing about the state.
bool mayHaveSkipped(const Plan& plan, std::string_view address) {
    return plan.incomplete() || plan.errored() || plan.leavesUnplanned(address);
}

struct Votes {
    std::size_t sameObjects = 0;
    std::size_t otherObjects = 0;
    bool storedDiffers = false;
    PerSide<std::size_t> applied; ///< changes of that plan that the other's state shows
    /// Edits of an object that both states hold alike, and so were not applied. It spares comparing those again.
    std::vector<const ResourceChange*> unapplied;
};

void countObjects(const Finding& finding, const PlanPair& plans, Votes& votes) {
    const auto stored = perSide([&](Side side) {
        return finding.present[side] ? plans[side]->storedValues(*finding.entries[side]) : PlanValue();
    });
    if (!stored.left.isObject() || !stored.right.isObject()) {
        const Side lacking = stored.left.isObject() ? Side::Right : Side::Left;
        const bool wasPlanned = finding.present[lacking] || !mayHaveSkipped(*plans[lacking], finding.name);
        votes.storedDiffers = votes.storedDiffers || (stored[opposite(lacking)].isObject() && wasPlanned);
        return;
    }
    const bool isSame = sameValue(stored.left, stored.right);
    votes.storedDiffers =
        votes.storedDiffers ||
        (!isSame && valuesConflict(stored.left, stored.right, upgradeOf(finding.entries, plans).has_value()));
    for (const Side side : bothSides) {
        if (isSame && finding.changes[side].alters() && finding.address(Side::Left) == finding.address(Side::Right)) {
            votes.unapplied.push_back(finding.entries[side]);
        }
    }
    if (isSame || !identitiesDiffer(stored.left, stored.right)) {
        ++votes.sameObjects;
    } else if (!mayBeOneObject(finding.entries, plans)) {
        ++votes.otherObjects;
    }
}

void countProgress(const PlanPair& plans, Side side, Votes& votes) {
    // What one plan destroys and the other moves is not at its old address there, but it is not gone.
    std::unordered_set<std::string_view> moved;
    for (const ResourceChange& entry : plans[opposite(side)]->changes()) {
        if (!entry.previousAddress().empty()) {
            moved.insert(entry.previousAddress());
        }
    }
    for (const ResourceChange& entry : plans[side]->changes()) {
        if (moved.contains(entry.address) || std::ranges::binary_search(votes.unapplied, &entry)) {
            continue;
        }
        const Progress progress = progressOf(entry, *plans[side], *plans[opposite(side)]);
        votes.applied[side] += progress == Progress::Applied || progress == Progress::ValuesThere ? 1 : 0;
        votes.otherObjects += progress == Progress::OtherObject && entry.change.action() == Action::Create ? 1 : 0;
    }
}

Relation applyShownBy(const Votes& votes, const PlanPair& plans) {
    const std::optional<Side> newer = newerOf(each(plans, &Plan::timestamp));
    const std::optional<Side> first = newer ? std::optional(opposite(*newer)) : std::nullopt;
    if (first ? votes.applied[*first] == 0 : votes.applied == PerSide<std::size_t>()) {
        return {Relation::Kind::StateMoved, first};
    }
    if (first || (votes.applied.left > 0 && votes.applied.right > 0)) {
        return {Relation::Kind::Applied, first};
    }
    return {Relation::Kind::Applied, votes.applied.left > 0 ? Side::Left : Side::Right};
}

} // namespace

Progress progressOf(const ResourceChange& entry, const Plan& earlier, const Plan& later) {
    const Action action = entry.change.action();
    if (!entry.deposed.empty() || entry.isData() ||
        (action != Action::Create && action != Action::Delete && !entry.change.alters())) {
        return Progress::NotSeen;
    }
    const ResourceChange* successor = later.changes().find(entry.address);
    const PlanValue was = earlier.storedValues(entry);
    const PlanValue now =
        successor != nullptr && successor->previousAddress().empty() ? later.storedValues(*successor) : PlanValue();
    if (action == Action::Delete) {
        // A plan from an empty state, or for a few targets, lacks it too.
        const bool isGone = successor == nullptr ? !mayHaveSkipped(later, entry.address)
                                                 : successor->change.action() == Action::Create && !now.isObject();
        return isGone && later.priorValues().exists() ? Progress::ValuesThere : Progress::NotSeen;
    }
    if (!now.isObject()) {
        return Progress::NotSeen;
    }
    if (action != Action::Create) {
        const bool isUntouched = sameValue(was, now) || (upgradeOf({&entry, successor}, {&earlier, &later}) &&
                                                         !valuesConflict(was, now, true));
        return isUntouched ? Progress::NotSeen : progressOfEdit(entry, was, now);
    }
    // An object that drift shows deleted was there before both plans.
    if (was.isObject() && !identitiesDiffer(was, now)) {
        return Progress::NotSeen;
    }
    return namesDiffer(entry.change.after(), now, KnownPlace::ofResource(entry.type())) ? Progress::OtherObject
                                                                                        : Progress::Applied;
}

bool mayBeOneObject(const PerSide<const ResourceChange*>& entries, const PlanPair& plans) {
    const auto progress =
        perSide([&](Side side) { return progressOf(*entries[side], *plans[side], *plans[opposite(side)]); });
    if (onEitherSide([&](Side side) {
            return progress[side] == Progress::Applied || progress[side] == Progress::ValuesThere;
        })) {
        return true;
    }
    return progress.left != Progress::OtherObject && progress.right != Progress::OtherObject &&
           !identitiesDiffer(entries.left->change.before(), entries.right->change.before());
}

Relation relate(const PlanPair& plans, const Findings& findings, std::span<const ResourceChange* const> sameInBoth) {
    Votes votes;
    votes.sameObjects = static_cast<std::size_t>(std::ranges::count_if(sameInBoth, [](const ResourceChange* entry) {
        return entry->change.action() != Action::Create && entry->change.action() != Action::Read;
    }));
    for (const Finding& finding : findings) {
        if (finding.topic == Topic::Resource && !finding.entry().isData()) {
            countObjects(finding, plans, votes);
        } else if (finding.topic == Topic::Drift && finding.isInBoth()) {
            votes.storedDiffers =
                votes.storedDiffers || valuesConflict(finding.changes.left.before(), finding.changes.right.before(),
                                                      upgradeOf(finding.entries, plans).has_value());
        }
    }
    std::ranges::sort(votes.unapplied);
    for (const Side side : bothSides) {
        countProgress(plans, side, votes);
    }
    // Another apply may have replaced a few objects, and two environments may share a few ids.
    if (votes.otherObjects > std::max<std::size_t>(votes.sameObjects, 1)) {
        return {Relation::Kind::TwoStates};
    }
    if (votes.otherObjects * 4 > votes.sameObjects) {
        return {};
    }
    if (votes.storedDiffers || votes.applied != PerSide<std::size_t>()) {
        const Relation relation = applyShownBy(votes, plans);
        return relation.kind == Relation::Kind::Applied || votes.sameObjects > 0 ? relation : Relation();
    }
    return {votes.sameObjects > 0 ? Relation::Kind::OneState : Relation::Kind::NotKnown};
}

} // namespace plandiff
