// `perpetual-diff`: both plans make the same change, although one of them was applied.
#include "core/base/text.h"
#include "core/callouts/detectors.h"
#include "core/callouts/repeats.h"
#include "core/text/respelling.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {
namespace {

/// What shows that a plan was applied to one resource.
struct Proof {
    enum class Kind : std::uint8_t { None, Elsewhere, OwnValues, Own, Created };

    Kind kind = Kind::None;
    std::string sentence;
};

struct Witness {
    const ResourceChange* entry = nullptr;
    bool restRemains = false; ///< something that the plan creates is still to be created
};

std::vector<Side> mayBeEarlier(const Relation& relation) {
    if (relation.kind != Relation::Kind::Applied) {
        return {};
    }
    return relation.earlier ? std::vector{*relation.earlier} : std::vector{Side::Left, Side::Right};
}

std::string whoWasApplied(const Relation& relation) {
    return relation.earlier ? fmt::format("The {} was applied", planName(*relation.earlier))
                            : "One plan was applied in between";
}

Witness findWitness(const Evidence& evidence) {
    Witness witness;
    for (const Side side : mayBeEarlier(evidence.comparison.relation)) {
        for (const PerSide<const ResourceChange*>& entries : evidence.shared) {
            if (witness.entry == nullptr && progressOf(*entries[side], *evidence.plans[side],
                                                       *evidence.plans[opposite(side)]) == Progress::Applied) {
                witness.entry = entries[side];
            }
            witness.restRemains = witness.restRemains || (entries.left->change.action() == Action::Create &&
                                                          entries.right->change.action() == Action::Create);
        }
    }
    return witness;
}

Proof proofFor(const PerSide<const ResourceChange*>& entries, const Evidence& evidence, const Witness& witness) {
    const Relation& relation = evidence.comparison.relation;
    const std::string applied = whoWasApplied(relation);
    for (const Side side : mayBeEarlier(relation)) {
        const Progress progress = progressOf(*entries[side], *evidence.plans[side], *evidence.plans[opposite(side)]);
        const Action action = entries[side]->change.action();
        if (progress == Progress::Applied && action == Action::Create) {
            return {Proof::Kind::Created, applied + ": the resource that it creates exists."};
        }
        if (progress == Progress::Applied) {
            return {Proof::Kind::Own,
                    applied + (action == Action::Replace ? ": the object is a new one."
                                                         : ": a value that it left unknown has been set.")};
        }
        if (progress == Progress::ValuesThere) {
            return {Proof::Kind::OwnValues, applied + ", it seems: the state holds what it writes."};
        }
    }
    if (witness.entry == nullptr || witness.restRemains) {
        return {};
    }
    return {Proof::Kind::Elsewhere, fmt::format("{}, as {} shows.", applied, witness.entry->address)};
}

/// What a plan changes at `path`, less the ids that turn unknown and the nulls for empty beside what is to blame.
EditOf blame(const ResourceChange& entry, const Path& path, const Schema* schema) {
    const Change& change = entry.change;
    const std::optional<ValueDiff> all =
        diffValues({{change.before(), change.before()}, {change.after(), change.after()}},
                   {.schema = schemaTypeOf(entry.raw, schema), .attributes = true});
    using Test = bool (*)(const PlanValue&, const PlanValue&);
    for (const Test isNoise : std::array<Test, 3>{looksAlike, mayBeEqual, sameValue}) {
        ValueDiff tree = all.value_or(ValueDiff());
        const auto isToBlame = [&](const ValueDiff& leaf) {
            const auto [own, wanted] = std::ranges::mismatch(leaf.path, path);
            return (own == leaf.path.end() || wanted == path.end()) &&
                   !isNoise(leaf.values.left.after, leaf.values.right.after);
        };
        if (keepLeaves(tree, isToBlame)) {
            return {std::make_shared<Detail>(
                Detail{{}, {Scope::Kind::Resource, std::string(entry.address)}, std::move(tree), {}})};
        }
    }
    return {};
}

bool isRespelt(const Transition& values) {
    return looksAlike(values.before, values.after) ||
           respellingOf(values.before.value().text(), values.after.value().text());
}

/// Nothing if the repeat may as well be work that is still to be applied.
std::optional<bool> certaintyOf(const Repeat& repeat, const Proof& proof, Side later) {
    const bool drifted = repeat.drifted.left || repeat.drifted.right;
    const bool isOwn = proof.kind == Proof::Kind::Own || proof.kind == Proof::Kind::OwnValues;
    if (repeat.kind != Repeat::Kind::SameValue) {
        return isOwn ? std::optional(repeat.kind != Repeat::Kind::NewTime) : std::nullopt;
    }
    const bool respelt = isRespelt(repeat.values[later]);
    // A value that one plan finds lost may have been changed by hand, once.
    const bool lostOnce = repeat.drifted.left != repeat.drifted.right && !respelt;
    if (proof.kind == Proof::Kind::Own || (proof.kind == Proof::Kind::Elsewhere && drifted)) {
        return !lostOnce;
    }
    const bool isSuspect =
        drifted || isOwn || proof.kind == Proof::Kind::Created || (proof.kind == Proof::Kind::Elsewhere && respelt);
    return isSuspect ? std::optional(false) : std::nullopt;
}

void explainRepeat(Callout& callout, const Repeat& repeat) {
    switch (repeat.kind) {
    case Repeat::Kind::SameValue:
        callout.cells = {"sets it", "sets it to the same value"};
        callout.cause = {"The provider or its API does not keep the value: it normalizes, ignores or resets it",
                         callout.certain ? "." : ". Or someone changed it by hand, once."};
        callout.cure = {"Write the value as the API returns it, or add it to ignore_changes. In the provider, treat "
                        "the two forms as equal."};
        break;
    case Repeat::Kind::NewIds:
        callout.cells = {"makes it unknown", "makes it unknown"};
        callout.cause = {"The provider plans the elements anew on every run, although nothing in them was edited."};
        callout.cure = {"Write every attribute of them that has a default. In the provider, keep computed values "
                        "(UseStateForUnknown)."};
        break;
    case Repeat::Kind::Unknown:
        callout.cells = {"makes it unknown", "makes it unknown"};
        callout.cause = {"Its expression gives a new value on every run, as timestamp(), uuid() and bcrypt() do."};
        callout.cure = {"Use a value that changes only when it should, such as a hash or a time_static, or add it to "
                        "ignore_changes."};
        break;
    case Repeat::Kind::NewTime:
        callout.cells = {"sets a time", "sets a later time"};
        callout.cause = {"It may be new on every run, as plantimestamp() or a file's time in a fresh checkout is. Or "
                         "it was edited twice."};
        callout.cure = {
            "Use a value that changes only when it should, such as a hash of the file, or add it to ignore_changes."};
        break;
    }
}

Callout perpetual(const ResourceChange& entry, const Repeat& repeat, const Proof& proof, bool certain,
                  const Evidence& evidence) {
    Callout callout{.kind = CalloutKind::PerpetualDiff,
                    .certain = certain,
                    .address = std::string(entry.address),
                    .path = repeat.path};
    const bool isSame = repeat.kind == Repeat::Kind::SameValue;
    const char* opening =
        isSame ? "Both plans set it to the same value: " : "Both plans change it, with no edit that they show: ";
    const std::string lost =
        concat("Drift shows that it had that value and lost it",
               evidence.isOfOnePlan ? "." : "; nothing shows that either plan was applied in between.");
    callout.evidence = {evidence.isOfOnePlan ? "" : opening, blame(entry, repeat.path, evidence.schema),
                        entry.change.action() == Action::Replace ? ". That forces a replacement. " : ". ",
                        proof.sentence.empty() ? lost : proof.sentence};
    explainRepeat(callout, repeat);
    if (evidence.isOfOnePlan) {
        callout.cells = {"", "sets it again"};
    }
    callout.topic = concat(entry.type(), " ", formatPath({repeat.path.front()}));
    return callout;
}

/// `tags_all` repeats what `tags` does.
bool mirrorsAnother(const Repeat& repeat, const std::vector<Repeat>& all) {
    const auto& attribute = std::get<std::string>(repeat.path.front());
    return attribute.ends_with("_all") && std::ranges::any_of(all, [&](const Repeat& other) {
               return std::get<std::string>(other.path.front()) + "_all" == attribute &&
                      std::equal(other.path.begin() + 1, other.path.end(), repeat.path.begin() + 1, repeat.path.end());
           });
}

} // namespace

void findPerpetualDiffs(const Evidence& evidence, CalloutList& callouts) {
    const Relation& relation = evidence.comparison.relation;
    if (relation.kind == Relation::Kind::TwoStates) {
        return;
    }
    const Witness witness = findWitness(evidence);
    InputTracer tracer(evidence.plans);
    for (const PerSide<const ResourceChange*>& entries : evidence.shared) {
        const auto acts = [&](Side side) {
            return entries[side]->change.alters() || entries[side]->change.action() == Action::Create;
        };
        if (!acts(Side::Left) || !acts(Side::Right) ||
            !(entries.left->change.alters() || entries.right->change.alters())) {
            continue;
        }
        const Proof proof = proofFor(entries, evidence, witness);
        const bool drifts = onEitherSide(
            [&](Side side) { return evidence.plans[side]->drift().find(entries[side]->address) != nullptr; });
        if ((proof.kind == Proof::Kind::None && !drifts) || !mayBeOneObject(entries, evidence.plans)) {
            continue;
        }
        const Side later =
            entries.left->change.alters() && (relation.earlier == Side::Right || !entries.right->change.alters())
                ? Side::Left
                : Side::Right;
        const std::vector<Repeat> repeats = findRepeats(entries, evidence.plans, tracer);
        // Each callout compares the resource again, and a reader needs no more to see the pattern.
        constexpr std::size_t mostPerResource = 20;
        for (const Repeat& repeat : std::span(repeats).first(std::min(repeats.size(), mostPerResource))) {
            if (const std::optional<bool> certain = certaintyOf(repeat, proof, later);
                certain && !mirrorsAnother(repeat, repeats)) {
                callouts.push_back(perpetual(*entries[later], repeat, proof, *certain, evidence));
            }
        }
    }
}

} // namespace plandiff
