// `perpetual-diff`: both plans change an attribute to the same value, although one of them was applied.
#include "core/base/text.h"
#include "core/callouts/detectors.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {
namespace {

/// What the state file held, before the plan refreshed it.
PlanValue storedValues(const Plan& plan, const ResourceChange& entry) {
    const ResourceChange* drift = plan.drift().find(entry.address);
    return (drift != nullptr ? *drift : entry).change.before();
}

/// False for look-alikes from two environments.
bool mayBeOneObject(const ResourceChange& earlier, const ResourceChange& later) {
    return !later.change.imports() && later.previousAddress().empty() && later.change.before().isObject() &&
           mayBeEqual(earlier.change.after().member("id"), later.change.before().member("id"));
}

/// A sentence on what shows that one of the plans was applied before the other was made; empty if nothing does.
std::string proofOfApply(const Evidence& evidence) {
    for (const PerSide<const ResourceChange*>& entries : evidence.shared) {
        for (const Side earlier : bothSides) {
            const ResourceChange& first = *entries[earlier];
            const ResourceChange& second = *entries[opposite(earlier)];
            if ((first.change.action() != Action::Create && !first.change.alters()) || !mayBeOneObject(first, second)) {
                continue;
            }
            if (first.change.action() == Action::Create) {
                // An object that drift shows deleted existed before both plans.
                if (evidence.plans[earlier]->drift().find(first.address) == nullptr) {
                    return fmt::format(" The {} was applied: it creates {}, which exists in the other.",
                                       planName(earlier), first.address);
                }
                continue;
            }
            const PlanValue was = storedValues(*evidence.plans[earlier], first);
            const PlanValue now = storedValues(*evidence.plans[opposite(earlier)], second);
            const PlanValue planned = first.change.after();
            if (std::ranges::any_of(planned.keys(), [&](std::string_view key) {
                    return planned.member(key).holdsUnknown() && now.member(key).value().isSet() &&
                           !sameValue(was.member(key), now.member(key)) &&
                           mayBeEqual(planned.member(key), now.member(key));
                })) {
                return fmt::format(" One was applied in between: a value of {} that it left unknown has been set.",
                                   first.address);
            }
        }
    }
    return {};
}

struct Repeat {
    Path path;
    bool drifted; ///< the state held the planned value, and refreshing took it away
};

void findRepeats(const FourValues& values, const PerSide<Transition>& drift, const Path& path,
                 std::vector<Repeat>& repeats) {
    const auto reallyChanges = [](const Transition& own) { return !mayBeEqual(own.before, own.after); };
    if (!reallyChanges(values.left) || !reallyChanges(values.right)) {
        return;
    }
    if (values.left.after.isObject() && values.right.after.isObject() &&
        (values.left.before.isObject() || values.right.before.isObject())) {
        for (const std::string_view key : keysOfAny({values.left.before, values.left.after})) {
            const FourValues members{values.left.member(key), values.right.member(key)};
            if (members.left.changes()) {
                findRepeats(members, {drift.left.member(key), drift.right.member(key)},
                            withStep(path, std::string(key)), repeats);
            }
        }
    } else if (!path.empty() && (sameValue(values.left.after, values.right.after) ||
                                 (!values.left.before.exists() != !values.right.before.exists() &&
                                  mayBeEqual(values.left.after, values.right.after)))) {
        const bool drifted = std::ranges::any_of(bothSides, [&](Side side) {
            return drift[side].changes() && mayBeEqual(drift[side].before, values[side].after);
        });
        repeats.push_back({path, drifted});
    }
}

Callout perpetual(const ResourceChange& entry, const Path& path, const std::string& proof, bool certain) {
    Callout callout{
        .kind = CalloutKind::PerpetualDiff, .certain = certain, .address = std::string(entry.address), .path = path};
    callout.cells = {"sets it", "sets it to the same value"};
    callout.evidence = {
        "Both plans set ", path, " to the same value.",
        proof.empty() ? " Drift shows that it had that value and lost it; nothing shows that either plan was applied."
                      : proof};
    callout.cause = {concat("The provider or its API does not keep the value: it normalizes, ignores or resets it",
                            certain ? "." : ". Or someone changed it outside Terraform, once.")};
    callout.cure = {"Write the value as the API returns it, or add it to ignore_changes. In the provider, treat the "
                    "two forms as equal."};
    callout.topic = concat(entry.type(), " ", formatPath(path));
    return callout;
}

} // namespace

void findPerpetualDiffs(const Evidence& evidence, CalloutList& callouts) {
    std::optional<std::string> proof;
    for (const PerSide<const ResourceChange*>& entries : evidence.shared) {
        const bool creates =
            entries.left->change.action() == Action::Create || entries.right->change.action() == Action::Create;
        const int altering = (entries.left->change.alters() ? 1 : 0) + (entries.right->change.alters() ? 1 : 0);
        if (altering + (creates ? 1 : 0) < 2) {
            continue;
        }
        if (!proof) {
            proof = proofOfApply(evidence);
        }
        const auto drift = perSide([&](Side side) {
            const ResourceChange* drifted = evidence.plans[side]->drift().find(entries[side]->address);
            return drifted != nullptr ? drifted->change.values() : Transition();
        });
        const bool mayRepeat = !proof->empty() || drift.left.before.exists() || drift.right.before.exists();
        if (!mayRepeat ||
            (!mayBeOneObject(*entries.left, *entries.right) && !mayBeOneObject(*entries.right, *entries.left))) {
            continue;
        }
        std::vector<Repeat> repeats;
        findRepeats({entries.left->change.values(), entries.right->change.values()}, drift, {}, repeats);
        for (const Repeat& repeat : repeats) {
            // After a create, one edit made outside looks just the same.
            if (repeat.drifted || !proof->empty()) {
                callouts.push_back(perpetual(*entries.right, repeat.path, *proof, !proof->empty() && !creates));
            }
        }
    }
}

} // namespace plandiff
