#include "core/compare/changes.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/compare/consequences.h"
#include "core/compare/sections.h"
#include "core/plan/provider.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace plandiff {
namespace {

using EntryPair = PerSide<const ResourceChange*>;

/// The values, and all of a `change` that the finding's own row does not put into words.
void compareChange(Finding& finding, const Scope& scope, const DiffOptions& options) {
    const ComparableChanges comparable = makeComparable(finding.changes);
    if (std::optional<ValueDiff> diff =
            finding.isNewInOnePlan() ? std::nullopt : diffValues(comparable.values, options)) {
        finding.details.push_back({{}, scope, std::move(*diff), comparable.phases});
    }
    const ValuePair raw = each(finding.changes, &Change::raw);
    if (!onBothSides(raw)) {
        return;
    }
    const std::vector<std::string_view> valueKeys{"before", "after", "after_unknown", "before_sensitive",
                                                  "after_sensitive"};
    const std::vector<std::string_view> identityKeys{"before_identity", "after_identity"};
    std::vector<std::string_view> handled{"actions"};
    handled.insert(handled.end(), valueKeys.begin(), valueKeys.end());
    handled.insert(handled.end(), identityKeys.begin(), identityKeys.end());
    if (finding.changes.left.replacePaths() != finding.changes.right.replacePaths()) {
        handled.emplace_back("replace_paths");
    }
    finding.compareOtherMembers(raw, handled);
    if (differ(each(finding.changes, &Change::actions))) {
        return;
    }
    if (finding.details.empty()) {
        // What is left is how the values are spelt, such as `{}` against `false` in a mask.
        for (const std::string_view key : valueKeys) {
            finding.compare(key, scope, memberOf(raw, key));
        }
    }
    for (const std::string_view key : identityKeys) {
        finding.compare(key, {}, memberOf(raw, key));
    }
}

/// All of two entries but their `change`, and but what the finding's own row puts into words.
void compareAroundChange(Finding& finding) {
    const ValuePair raw = each(finding.entries, &ResourceChange::raw);
    const auto differsIn = [&](const auto& get) {
        const auto values = each(finding.entries, get);
        return values.left != values.right;
    };
    std::vector<std::string_view> handled{"change"};
    if (differsIn(&ResourceChange::actionReason)) {
        handled.emplace_back("action_reason");
    }
    if (differsIn(&ResourceChange::previousAddress)) {
        handled.emplace_back("previous_address");
    }
    if (differsIn(&ResourceChange::address)) {
        handled.insert(handled.end(), {"address", "module_address", "name", "index"});
    }
    if (differsIn(&ResourceChange::providerName) &&
        isSameProvider(finding.entries.left->providerName(), finding.entries.right->providerName())) {
        handled.emplace_back("provider_name");
        finding.hostOnly = differingMembers(raw).size() == 1;
    }
    finding.compareOtherMembers(raw, handled);
    if (const ValuePair changes = each(finding.changes, &Change::raw);
        !changes.left.isObject() || !changes.right.isObject()) {
        finding.compare("change", {}, changes);
    }
}

Finding findingOfEntries(Topic topic, const EntryPair& entries) {
    Finding finding{.topic = topic, .entries = entries};
    for (const Side side : bothSides) {
        finding.present[side] = entries[side] != nullptr;
        finding.changes[side] = finding.present[side] ? entries[side]->change : Change();
    }
    finding.name = finding.entry().address;
    return finding;
}

DiffOptions optionsFor(const Finding& finding, const Schema* schema, const PerSide<ConfigOutline>& configuration) {
    return {.schema = schemaTypeOf(finding.entry().raw, schema),
            .known = KnownPlace::ofResource(finding.entry().type()),
            .attributes = true,
            .configuration = configuration};
}

Finding compareEntries(Topic topic, const EntryPair& entries, const Schema* schema,
                       const PerSide<ConfigOutline>& configuration = {}) {
    Finding finding = findingOfEntries(topic, entries);
    compareChange(finding, {Scope::Kind::Resource, finding.name}, optionsFor(finding, schema, configuration));
    if (finding.isInBoth()) {
        compareAroundChange(finding);
    }
    markReplacementCauses(finding);
    return finding;
}

std::vector<EntryPair> differingChanges(const PerSide<const ChangeList*>& lists) {
    std::vector<EntryPair> pairs;
    for (const ValuePair& raw : differingEntries(each(lists, &ChangeList::raw), addressKey)) {
        pairs.push_back(
            perSide([&](Side side) { return raw[side].exists() ? &lists[side]->viewOf(raw[side]) : nullptr; }));
    }
    return pairs;
}

/// Re-pairs each entry that moves with the other plan's entry at the address that it comes from.
void followMoves(std::vector<EntryPair>& pairs, Side mover) {
    const Side other = opposite(mover);
    const auto moves = [](const ResourceChange* entry) {
        return entry != nullptr && !entry->previousAddress().empty();
    };
    if (std::ranges::none_of(pairs, [&](const EntryPair& pair) { return moves(pair[mover]); })) {
        return;
    }
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> origins;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (const ResourceChange* entry = pairs[i][other]; entry != nullptr && !moves(entry)) {
            origins.emplace(std::pair(entry->address, entry->deposed), i);
        }
    }
    std::vector<EntryPair> moved;
    for (EntryPair& pair : pairs) {
        if (!moves(pair[mover]) || moves(pair[other])) {
            continue;
        }
        if (const auto origin = origins.extract({pair[mover]->previousAddress(), pair[mover]->deposed})) {
            EntryPair& move = moved.emplace_back();
            move[mover] = std::exchange(pair[mover], nullptr);
            move[other] = std::exchange(pairs[origin.mapped()][other], nullptr);
        }
    }
    std::erase(pairs, EntryPair());
    pairs.insert(pairs.end(), moved.begin(), moved.end());
}

/// Each block is outlined once, however many instances it has.
class Outlines {
public:
    ConfigOutline of(const ResourceChange* entry) {
        if (entry == nullptr || !entry->block.raw.exists()) {
            return {};
        }
        return m_outlines.try_emplace({entry->block.module, entry->block.raw.id()}, entry->block).first->second;
    }

private:
    std::map<std::pair<const ConfigModule*, std::uint32_t>, ConfigOutline> m_outlines;
};

template <typename Compare>
Findings findingsOfEntries(const PlanPair& plans, const std::vector<EntryPair>& pairs, const Job& job,
                           const Compare& compare) {
    PerSide<Outlines> outlines;
    std::vector<std::pair<EntryPair, PerSide<ConfigOutline>>> outlined;
    outlined.reserve(pairs.size());
    for (const EntryPair& entries : pairs) {
        outlined.emplace_back(entries, perSide([&](Side side) { return outlines[side].of(entries[side]); }));
    }
    constexpr std::size_t worthAThread = 4; // one resource can hold megabytes
    Findings findings = mapInParallel(
        outlined,
        [&](const auto& pair) {
            job.throwIfCancelled();
            return compare(pair.first, pair.second);
        },
        worthAThread);
    ConsequenceMarker consequences(plans);
    for (Finding& finding : findings) {
        job.throwIfCancelled();
        finding.planned =
            onEitherSide([&](Side side) { return finding.present[side] && finding.entries[side]->isPlanned(); });
        consequences.mark(finding);
    }
    return findings;
}

} // namespace

ComparableChanges makeComparable(const PerSide<Change>& changes) {
    ComparableChanges result;
    for (const Side side : bothSides) {
        const Change& change = changes[side];
        Transition& values = result.values[side];
        values = change.values();
        const bool ends = change.action() == Action::Delete || change.action() == Action::Forget;
        const bool begins = change.action() == Action::Create || change.action() == Action::Read;
        Phases& phases = result.phases[side];
        phases.before = change.exists() && !(begins && !values.before.value().isSet());
        phases.after = change.exists() && !(ends && !values.after.value().isSet() && !values.after.holdsUnknown());
        phases.isDeleted = !phases.after && change.action() == Action::Delete;
        values = {phases.before ? values.before : values.after, phases.after ? values.after : values.before};
    }
    for (const Side side : bothSides) {
        // Against nothing, only what this plan alters is news.
        if (!changes[opposite(side)].exists() && result.phases[side].before) {
            result.values[opposite(side)] = {result.values[side].before, result.values[side].before};
        }
    }
    return result;
}

Findings compareResources(const PlanPair& plans, const Schema* schema, const Job& job) {
    std::vector<EntryPair> pairs = differingChanges({&plans.left->changes(), &plans.right->changes()});
    followMoves(pairs, Side::Right);
    followMoves(pairs, Side::Left);
    return findingsOfEntries(plans, pairs, job, [&](const EntryPair& entries, const PerSide<ConfigOutline>& written) {
        return compareEntries(Topic::Resource, entries, schema, written);
    });
}

Findings editsOfRightPlan(const PlanPair& plans, const std::vector<EntryPair>& entries, const Schema* schema,
                          const Job& job) {
    return findingsOfEntries(plans, entries, job, [&](const EntryPair& pair, const PerSide<ConfigOutline>& written) {
        if (pair.left == nullptr) {
            return compareEntries(Topic::Resource, pair, schema, written);
        }
        Finding finding = findingOfEntries(Topic::Resource, {nullptr, pair.right});
        const DiffOptions options = optionsFor(finding, schema, {{}, written.right});
        if (std::optional<ValueDiff> shared =
                pair.right->change.alters()
                    ? sharedEdits({pair.left->change.values(), pair.right->change.values()}, options)
                    : std::nullopt) {
            finding.details.push_back(
                {{}, {Scope::Kind::Resource, finding.name}, std::move(*shared), {{false, false}, {true, true}}});
            markReplacementCauses(finding);
        }
        return finding;
    });
}

Findings sideEffectsOf(const Plan& plan, const Schema* schema) {
    const PlanPair pair{&planOfNothing(), &plan};
    Findings findings = compareOutputs(pair);
    std::ranges::move(compareDeferredChanges(pair, schema), std::back_inserter(findings));
    for (const std::string_view key : {"action_invocations", "deferred_action_invocations"}) {
        for (Finding& invocation : compareInvocations(sectionOf(pair, key))) {
            findings.emplace_back(std::move(invocation)).dropLeftSide();
        }
    }
    std::erase_if(findings, std::not_fn(&Finding::planned));
    return findings;
}

const Plan& planOfNothing() {
    static const Plan nothing{json::Value()};
    return nothing;
}

std::vector<const ResourceChange*> resourcesSameInBoth(const PlanPair& plans, const Findings& findings) {
    std::vector<const ResourceChange*> differing;
    for (const Finding& finding : findings) {
        if (finding.topic == Topic::Resource) {
            differing.push_back(finding.entries.right);
        }
    }
    std::ranges::sort(differing);
    std::vector<const ResourceChange*> same;
    for (const ResourceChange& entry : plans.right->changes()) {
        if (!std::ranges::binary_search(differing, &entry)) {
            same.push_back(&entry);
        }
    }
    return same;
}

Findings compareDrift(const PlanPair& plans, const Findings& resources, const Schema* schema) {
    std::map<std::string_view, std::string_view> leftAddresses; // of the resources that move, by their right address
    for (const Finding& resource : resources) {
        if (resource.topic == Topic::Resource && resource.isInBoth() &&
            resource.address(Side::Left) != resource.address(Side::Right)) {
            leftAddresses.emplace(resource.address(Side::Right), resource.address(Side::Left));
        }
    }
    std::vector<EntryPair> pairs = differingChanges({&plans.left->drift(), &plans.right->drift()});
    std::set<const ResourceChange*> taken;
    for (EntryPair& pair : pairs) {
        const auto moved = pair.left == nullptr ? leftAddresses.find(pair.right->address) : leftAddresses.end();
        if (moved != leftAddresses.end() && plans.right->drift().find(moved->second) == nullptr) {
            pair.left = plans.left->drift().find(moved->second);
            taken.insert(pair.left);
        }
    }
    std::erase_if(pairs, [&](const EntryPair& pair) { return pair.right == nullptr && taken.contains(pair.left); });

    Findings findings;
    for (const EntryPair& entries : pairs) {
        Finding& finding = findings.emplace_back(compareEntries(Topic::Drift, entries, schema));
        const bool onlyMoves = finding.isInBoth() && finding.details.empty() &&
                               finding.actions().left == finding.actions().right &&
                               finding.address(Side::Left) != finding.address(Side::Right);
        finding.echo = finding.hostOnly || onlyMoves;
    }
    return findings;
}

Findings compareDeferredChanges(const PlanPair& plans, const Schema* schema) {
    const ValuePair lists = sectionOf(plans, "deferred_changes");
    const auto keyOf = [](json::Value deferred) { return addressKey(deferred["resource_change"]); };
    Findings findings;
    for (const ValuePair& deferred : differingEntries(lists, keyOf)) {
        const EntryPair entries = perSide([&](Side side) {
            return deferred[side].exists() ? &plans[side]->deferred()[deferred[side].positionIn(lists[side])] : nullptr;
        });
        Finding& finding = findings.emplace_back(compareEntries(Topic::Deferred, entries, schema));
        ConsequenceMarker(plans).mark(finding);
        finding.planned = true;
        finding.hostOnly = false;
        finding.compareOtherMembers(deferred, {"resource_change"});
    }
    return findings;
}

Findings compareOutputs(const PlanPair& plans) {
    Findings findings;
    for (const ValuePair& raw : differingMembers(sectionOf(plans, "output_changes"))) {
        const std::string name(either(raw).key());
        Finding& finding = findings.emplace_back(findingOf(Topic::Output, "output." + name, raw));
        finding.changes = {Change(raw.left), Change(raw.right)};
        finding.planned =
            onEitherSide([&](Side side) { return finding.present[side] && finding.actions()[side] != Action::NoOp; });
        compareChange(finding, {Scope::Kind::Output, name}, {});
    }
    return findings;
}

} // namespace plandiff
