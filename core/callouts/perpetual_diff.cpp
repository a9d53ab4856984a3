// `perpetual-diff`: both plans make the same change, although one of them was applied.
#include "core/base/text.h"
#include "core/callouts/repeats.h"
#include "core/knowledge/access.h"

#include <algorithm>

namespace plandiff {
namespace {

using Proof = EditRepeats::Proof;

std::vector<Side> mayBeEarlier(const Relation& relation) {
    if (relation.kind != Relation::Kind::Applied) {
        return {};
    }
    return relation.earlier ? std::vector{*relation.earlier} : std::vector{Side::Left, Side::Right};
}

/// A resource that shows a plan applied. Empty if there is none, or something that both plans create shows that the
/// apply stopped halfway.
std::string_view findWitness(const Evidence& evidence) {
    std::string_view witness;
    for (const Side side : mayBeEarlier(evidence.comparison.relation)) {
        for (const PerSide<const ResourceChange*>& entries : evidence.shared) {
            if (entries.left->change.action() == Action::Create && entries.right->change.action() == Action::Create) {
                return {};
            }
            if (witness.empty() && progressOf(*entries[side], *evidence.plans[side], *evidence.plans[opposite(side)]) ==
                                       Progress::Applied) {
                witness = entries[side]->address;
            }
        }
    }
    return witness;
}

Proof proofFor(const PerSide<const ResourceChange*>& entries, const Evidence& evidence, std::string_view witness) {
    for (const Side side : mayBeEarlier(evidence.comparison.relation)) {
        const Progress progress = progressOf(*entries[side], *evidence.plans[side], *evidence.plans[opposite(side)]);
        const Action action = entries[side]->change.action();
        if (progress == Progress::Applied) {
            return action == Action::Create ? Proof::Created
                                            : (action == Action::Replace ? Proof::NewObject : Proof::UnknownIsSet);
        }
        if (progress == Progress::ValuesThere) {
            return Proof::OwnValues;
        }
    }
    return witness.empty() ? Proof::None : Proof::Elsewhere;
}

/// Nothing if the repeat may as well be work that is still to be applied.
std::optional<bool> certaintyOf(const Repeat& repeat, Proof proof) {
    const bool drifted = repeat.drifted.left || repeat.drifted.right;
    const bool isProven = proof == Proof::UnknownIsSet || proof == Proof::NewObject;
    const bool isOwn = isProven || proof == Proof::OwnValues;
    switch (repeat.kind) {
    case EditRepeats::Kind::Recomputed:
        return isOwn || proof == Proof::Created ? std::optional(isProven) : std::nullopt;
    case EditRepeats::Kind::Unknown:
    case EditRepeats::Kind::NewIds:
        return isOwn ? std::optional(true) : std::nullopt;
    case EditRepeats::Kind::NewTime:
        return isOwn ? std::optional(false) : std::nullopt;
    default:
        break;
    }
    // A value that one plan finds changed may have been changed by hand, once.
    const bool driftedOnce = repeat.drifted.left != repeat.drifted.right && !repeat.looksRespelt;
    if (isProven || (proof == Proof::Elsewhere && drifted)) {
        return !driftedOnce;
    }
    // Nobody edits a value into another spelling of itself.
    const bool isSuspect = drifted || isOwn || proof == Proof::Created || repeat.kind == EditRepeats::Kind::Respelt ||
                           (proof == Proof::Elsewhere && repeat.looksRespelt);
    return isSuspect ? std::optional(false) : std::nullopt;
}

Callout perpetualDiff(const ResourceChange& entry, Side later, Repeat repeat, EditRepeats facts, bool certain) {
    facts.kind = repeat.kind;
    facts.hasDrift = repeat.drifted.left || repeat.drifted.right;
    facts.forcesReplacement = entry.change.action() == Action::Replace;
    // Some providers store the new value although the API has refused it.
    facts.mayHaveFailed = facts.proof != Proof::None && repeat.drifted[later] && !repeat.drifted[opposite(later)] &&
                          repeat.isBackAtStart && !repeat.looksRespelt;
    facts.isGrant = mayGrantAccess(entry.type(), std::get<std::string>(repeat.path.front()));
    return {.kind = CalloutKind::PerpetualDiff,
            .certain = certain,
            .address = std::string(entry.address),
            .path = repeat.path,
            .facts = std::move(facts),
            .editor = &entry,
            .edits = std::move(repeat.edits),
            .topic = repeat.kind == EditRepeats::Kind::Respelt
                         ? "respelt"
                         : concat(entry.type(), " ", formatPath({repeat.path.front()}))};
}

/// Where the plans do not show which came later, any choice will do that swapping them does not alter.
Side laterOf(const PerSide<const ResourceChange*>& entries, const Relation& relation) {
    if (relation.earlier) {
        return opposite(*relation.earlier);
    }
    const auto starts = each(entries, [](const ResourceChange* entry) { return entry->change.before().hash(); });
    const auto ends = each(entries, [](const ResourceChange* entry) { return entry->change.after().hash(); });
    return std::pair(starts.left, ends.left) > std::pair(starts.right, ends.right) ? Side::Left : Side::Right;
}

/// A cheap test, so that the edits of most resources need not be laid out.
bool mayBeRespelt(const ResourceChange* entry) {
    const KnownPlace known = KnownPlace::ofResource(entry->type());
    return std::ranges::any_of(entry->editedAttributes(), [&](std::string_view key) {
        return !entry->change.after().member(key).isUnknown() && !known.member(key).is(Role::Labels);
    });
}

} // namespace

void findPerpetualDiffs(const Evidence& evidence, CalloutList& callouts) {
    const Relation& relation = evidence.comparison.relation;
    if (relation.kind == Relation::Kind::TwoStates) {
        return;
    }
    const std::string_view witness = findWitness(evidence);
    for (const PerSide<const ResourceChange*>& entries : evidence.shared) {
        const auto alters = each(entries, [](const ResourceChange* entry) { return entry->change.alters(); });
        const auto isIdle = [&](Side side) {
            return !alters[side] && entries[side]->change.action() != Action::Create;
        };
        if ((!alters.left && !alters.right) || onEitherSide(isIdle)) {
            continue;
        }
        const EditRepeats facts{.proof = proofFor(entries, evidence, witness),
                                .applied = relation.earlier,
                                .witness = std::string(witness)};
        const bool isSuspect = facts.proof != Proof::None || onEitherSide([&](Side side) {
                                   return evidence.plans[side]->drift().find(entries[side]->address) != nullptr;
                               });
        const auto mayRepeat =
            each(entries, [&](const ResourceChange* entry) { return isSuspect || mayBeRespelt(entry); });
        if (!mayRepeat.left && !mayRepeat.right) {
            continue; // this spares `laterOf`, which may hash all of their values
        }
        const Side later =
            alters.left && alters.right ? laterOf(entries, relation) : (alters.left ? Side::Left : Side::Right);
        if (!mayRepeat[later] || !mayBeOneObject(entries, evidence.plans)) {
            continue;
        }
        constexpr std::size_t mostPerResource = 20; // a reader needs no more to see the pattern
        const std::size_t limit = callouts.size() + mostPerResource;
        for (Repeat& repeat : findRepeats(entries, later, evidence)) {
            if (const std::optional<bool> certain = certaintyOf(repeat, facts.proof);
                certain && callouts.size() < limit) {
                callouts.push_back(perpetualDiff(*entries[later], later, std::move(repeat), facts, *certain));
            }
        }
    }
}

} // namespace plandiff
