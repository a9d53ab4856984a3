#include "core/compare/changes.h"

#include "core/base/text.h"
#include "core/plan/config_value.h"
#include "core/plan/provider.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

namespace plandiff {
namespace {

constexpr std::array<std::string_view, 5> valueKeys{"before", "after", "after_unknown", "before_sensitive",
                                                    "after_sensitive"};

/// The values, and all of a `change` that the finding's own row does not put into words.
void compareChange(Finding& finding, const ValuePair& changes, const Scope& scope, const DiffOptions& options) {
    const ComparableChanges comparable = makeComparable(changes);
    if (std::optional<ValueDiff> diff = diffValues(comparable.values, options)) {
        finding.details.push_back({{}, scope, std::move(*diff), comparable.phases});
    }
    if (!onBothSides(changes)) {
        return;
    }
    const bool sameActions = !differ(memberOf(changes, "actions"));
    finding.compareOtherMembers(changes, {"actions", "replace_paths", "before", "after", "after_unknown",
                                          "before_sensitive", "after_sensitive", "before_identity", "after_identity"});
    if (sameActions && finding.details.empty()) {
        // What is left is how the values are spelt, such as `{}` against `false` in a mask.
        for (const std::string_view key : valueKeys) {
            finding.compare(key, scope, memberOf(changes, key));
        }
    }
    for (const std::string_view key : {"before_identity", "after_identity"}) {
        if (sameActions) {
            finding.compare(key, {}, memberOf(changes, key));
        }
    }
}

/// Where only one plan creates a resource, what it leaves unset or unknown says little.
void dropBlanks(Finding& finding) {
    const Side side = finding.raw.left.exists() ? Side::Left : Side::Right;
    if (finding.mainDetail() == nullptr || finding.mainDetail()->phases[side].before ||
        finding.mainDetail()->diff.children.empty()) {
        return;
    }
    std::vector<ValueDiff>& attributes = finding.details.front().diff.children;
    std::erase_if(attributes, [&](const ValueDiff& attribute) {
        return attribute.values[side].after.isEmpty() || attribute.values[side].after.isUnknown();
    });
    attributes.shrink_to_fit();
    if (attributes.empty()) {
        finding.details.clear();
    }
}

Finding compareEntries(Topic topic, const ValuePair& entries, const Schema* schema) {
    const std::string address(either(entries)["address"].text());
    Finding finding{.topic = topic, .name = address, .raw = entries};
    const ValuePair changes = memberOf(entries, "change");
    compareChange(finding, changes, {Scope::Kind::Resource, address},
                  {.schema = schemaTypeOf(either(entries), schema), .attributes = true});
    if (!onBothSides(entries)) {
        dropBlanks(finding);
        return finding;
    }
    const ValuePair providers = memberOf(entries, "provider_name");
    const bool sameProvider = isSameProvider(providers.left.text(), providers.right.text()) &&
                              providers.left.kind() == providers.right.kind();
    const bool moved = differ(memberOf(entries, "address"));
    finding.compareOtherMembers(entries, {"change", "action_reason", "previous_address"});
    std::erase_if(finding.details, [&](const Detail& detail) {
        return (sameProvider && detail.key == "provider_name") ||
               (moved && isOneOf(detail.key, {"address", "module_address", "name", "index"}));
    });
    finding.hostOnly = sameProvider && differingMembers(entries).size() == 1 && differ(providers);
    if (!onBothSides(changes) || !changes.left.isObject() || !changes.right.isObject()) {
        finding.compare("change", {}, changes);
    }
    return finding;
}

/// Re-pairs each entry that moves with the other plan's entry at the address that it comes from.
void followMoves(std::vector<ValuePair>& pairs, Side mover) {
    const Side other = opposite(mover);
    const auto keyAt = [](json::Value entry, std::string_view member) {
        return concat(entry[member].text(), " ", entry["deposed"].text());
    };
    std::unordered_map<std::string, std::size_t> origins;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (pairs[i][other].exists() && !pairs[i][other]["previous_address"].isSet()) {
            origins.emplace(keyAt(pairs[i][other], "address"), i);
        }
    }
    std::vector<ValuePair> moves;
    for (ValuePair& pair : pairs) {
        const auto origin = pair[mover]["previous_address"].isString()
                                ? origins.find(keyAt(pair[mover], "previous_address"))
                                : origins.end();
        if (origin != origins.end() && !pair[other]["previous_address"].isSet()) {
            ValuePair& move = moves.emplace_back();
            move[mover] = std::exchange(pair[mover], {});
            move[other] = std::exchange(pairs[origin->second][other], {});
            origins.erase(origin);
        }
    }
    std::erase_if(pairs, [](const ValuePair& pair) { return !either(pair).exists(); });
    pairs.insert(pairs.end(), moves.begin(), moves.end());
}

/// Marks the places where the only news is that the side which acts has not computed them yet.
void markUnknowns(ValueDiff& node, const PerSide<Action>& actions) {
    for (ValueDiff& child : node.children) {
        markUnknowns(child, actions);
    }
    if (node.kind != ValueDiff::Kind::Value) {
        return;
    }
    for (const Side side : bothSides) {
        const Transition& own = node.values[side];
        const Transition& other = node.values[opposite(side)];
        const bool makesAnew = actions[side] == Action::Create || actions[side] == Action::Replace;
        // Old providers plan null where the state has an empty value.
        const bool reset = makesAnew && own.after.isDefaultLike() && other.after.isDefaultLike();
        const bool sameStart = sameValue(own.before, other.before) || actions[side] == Action::Create;
        const bool bothUnknown = own.after.isUnknown() && other.after.isUnknown();
        if (bothUnknown || (actions.left != actions.right && sameStart && (reset || own.after.isUnknown()))) {
            node.isConsequence = true;
        }
    }
}

bool forcesReplacement(const ValuePair& changes, std::string_view attribute) {
    return std::ranges::any_of(bothSides, [&](Side side) {
        return std::ranges::any_of(changes[side]["replace_paths"],
                                   [&](json::Value path) { return path.at(0).text() == attribute; });
    });
}

void markConsequences(Finding& finding, const PlanPair& plans) {
    if (finding.mainDetail() == nullptr) {
        return;
    }
    const ValuePair changes = memberOf(finding.raw, "change");
    const auto actions = perSide([&](Side side) { return Change(changes[side]).action(); });
    const auto turnsUnknown = [](const ValueDiff& attribute) { return attribute.values.left.after.holdsUnknown(); };
    if (actions.left == actions.right && std::ranges::none_of(finding.mainDetail()->diff.children, turnsUnknown)) {
        return;
    }
    const auto blocks =
        perSide([&](Side side) { return plans[side]->configuration().find(finding.raw[side]["address"].text()); });
    const auto makesAnew = [&](Side side) {
        return actions[side] == Action::Create || actions[side] == Action::Replace;
    };
    const bool anew = std::ranges::any_of(bothSides, makesAnew);
    const bool seesConfiguration = blocks.left.raw.exists() || blocks.right.raw.exists();
    for (ValueDiff& attribute : finding.details.front().diff.children) {
        // An unknown that comes from a reference is news; one that the provider computes is not.
        const bool referred = std::ranges::any_of(bothSides, [&](Side side) {
            return ConfigValue::arguments(blocks[side]).member(attribute.key).isOpaque();
        });
        const bool computed = anew || (seesConfiguration && attribute.children.empty());
        if (computed && !referred && !forcesReplacement(changes, attribute.key)) {
            markUnknowns(attribute, actions);
        }
    }
}

} // namespace

ComparableChanges makeComparable(const ValuePair& changes) {
    ComparableChanges result;
    for (const Side side : bothSides) {
        const Change change(changes[side]);
        Transition& values = result.values[side];
        values = change.values();
        const bool ends = change.action() == Action::Delete || change.action() == Action::Forget;
        const bool begins = change.action() == Action::Create || change.action() == Action::Read;
        Phases& phases = result.phases[side];
        phases.before = changes[side].exists() && !(begins && !values.before.value().isSet());
        phases.after =
            changes[side].exists() && !(ends && !values.after.value().isSet() && !values.after.holdsUnknown());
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
    std::vector<ValuePair> pairs =
        differingEntries({(*plans.left)["resource_changes"], (*plans.right)["resource_changes"]}, addressKey);
    followMoves(pairs, Side::Right);
    followMoves(pairs, Side::Left);
    Findings findings;
    findings.reserve(pairs.size());
    for (const ValuePair& entries : pairs) {
        job.throwIfCancelled();
        Finding& finding = findings.emplace_back(compareEntries(Topic::Resource, entries, schema));
        finding.planned = std::ranges::any_of(
            bothSides, [&](Side side) { return entries[side].exists() && ResourceChange(entries[side]).isPlanned(); });
        markConsequences(finding, plans);
    }
    return findings;
}

Findings compareDrift(const PlanPair& plans, const Schema* schema) {
    Findings findings;
    for (const ValuePair& entries :
         differingEntries({(*plans.left)["resource_drift"], (*plans.right)["resource_drift"]}, addressKey)) {
        Finding& finding = findings.emplace_back(compareEntries(Topic::Drift, entries, schema));
        finding.echo = finding.hostOnly;
    }
    return findings;
}

Findings compareDeferredChanges(const PlanPair& plans, const Schema* schema) {
    Findings findings;
    const auto keyOf = [](json::Value deferred) { return addressKey(deferred["resource_change"]); };
    for (const ValuePair& deferred :
         differingEntries({(*plans.left)["deferred_changes"], (*plans.right)["deferred_changes"]}, keyOf)) {
        Finding& finding =
            findings.emplace_back(compareEntries(Topic::Deferred, memberOf(deferred, "resource_change"), schema));
        finding.planned = true;
        finding.hostOnly = false;
        finding.compareOtherMembers(deferred, {"resource_change"});
    }
    return findings;
}

Findings compareOutputs(const PlanPair& plans) {
    Findings findings;
    for (const ValuePair& changes :
         differingMembers({(*plans.left)["output_changes"], (*plans.right)["output_changes"]})) {
        const std::string name(either(changes).key());
        Finding& finding =
            findings.emplace_back(Finding{.topic = Topic::Output, .name = "output." + name, .raw = changes});
        finding.planned = std::ranges::any_of(bothSides, [&](Side side) {
            return changes[side].exists() && Change(changes[side]).action() != Action::NoOp;
        });
        compareChange(finding, changes, {Scope::Kind::Output, name}, {});
    }
    return findings;
}

} // namespace plandiff
