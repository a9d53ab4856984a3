// The typed view of a plan whose lists are sorted as in the `stable1` scheme. It borrows the document.
#pragma once

#include "core/base/per_side.h"
#include "core/plan/change.h"
#include "core/plan/configuration.h"
#include "core/plan/saved_facts.h"

#include <map>
#include <mutex>
#include <span>

namespace plandiff {

class ReferenceGraph;

/// The sections that count as planned changes beside the resources and the outputs.
inline constexpr std::array<std::string_view, 3> sideEffectSections{"action_invocations", "deferred_changes",
                                                                    "deferred_action_invocations"};

/// Entries sorted by address.
class ChangeList {
public:
    ChangeList(json::Value list, const Configuration& configuration);

    auto begin() const { return m_entries.begin(); }
    auto end() const { return m_entries.end(); }
    std::size_t size() const { return m_entries.size(); }

    /// The view of `entry`, which is an element of this list.
    const ResourceChange& viewOf(json::Value entry) const { return m_entries[entry.positionIn(m_raw)]; }
    json::Value raw() const { return m_raw; }
    /// The current object and the deposed ones.
    std::span<const ResourceChange> at(std::string_view address) const;
    /// The current object at `address`, never a deposed one; null if there is none.
    const ResourceChange* find(std::string_view address) const;

private:
    json::Value m_raw;
    std::vector<ResourceChange> m_entries;
};

/// A resource block of the configuration, with the current objects that it declares.
struct Block {
    ConfigResource config;
    std::vector<const ResourceChange*> instances;
};

class Plan {
public:
    explicit Plan(json::Value root, std::string_view timestamp = {}, const SavedFacts* saved = nullptr);

    json::Value operator[](std::string_view key) const { return m_root[key]; }
    json::Value root() const { return m_root; }
    const ChangeList& changes() const { return m_changes; }
    const ChangeList& drift() const { return m_drift; }
    /// In the order of `deferred_changes`.
    const std::vector<ResourceChange>& deferred() const { return m_deferred; }
    /// Deferred ones too.
    std::vector<Invocation> invocations() const;
    /// The data sources that were read while planning. Only the prior state has them.
    const std::map<std::string_view, StateResource>& dataSources() const { return m_dataSources; }
    /// Whether the prior state holds a resource for which there is no change, as it does under -refresh-only.
    bool leavesUnplanned(std::string_view address) const;
    /// The value of a variable of the root module, as it was supplied.
    json::Value variable(std::string_view name) const { return m_root["variables"][name]["value"]; }
    std::vector<std::string_view> variableNames() const;
    Change outputChange(std::string_view name) const { return Change(m_root["output_changes"][name]); }
    const Configuration& configuration() const { return m_configuration; }
    /// Built on first use, from any thread.
    const ReferenceGraph& references() const;
    const std::vector<Block>& blocks() const { return m_blocks; }
    const ActionCounts& actionCounts() const { return m_counts; }

    json::Value plannedValues() const { return m_root["planned_values"]; }
    json::Value priorValues() const { return m_root["prior_state"]["values"]; }

    /// When it was made, in RFC 3339 and UTC; empty before Terraform 1.5.
    std::string_view timestamp() const { return m_timestamp; }
    /// What the state file held for that entry, before the plan refreshed it. Not an object if it held nothing.
    PlanValue storedValues(const ResourceChange& entry) const;
    /// Null unless it came from a saved plan.
    const SavedFacts* saved() const { return m_saved; }
    bool isDirect() const { return m_saved != nullptr && m_saved->isDirect; }
    /// Its saved form marks all that a create, an update or an output holds.
    bool savesMarks() const;

    /// It was made with `-destroy`, as far as that shows.
    bool destroysAll() const { return m_destroysAll; }
    /// Whether it shows any sign of a failure, `-target`, `-exclude` or `-refresh-only`. `incomplete` is not enough,
    /// since OpenTofu never sets it.
    bool leavesSomeOut() const;
    /// It did not fail, and yet covers only part of the configuration, as with `-target` or `-exclude`. A plan that
    /// only refreshes or invokes an action counts only if it calls itself incomplete.
    bool isPartial() const;
    bool errored() const;
    bool incomplete() const { return m_root["complete"].kind() == json::Kind::False; }
    /// From before Terraform 0.15, so that nothing in it says what is secret.
    bool lacksMarks() const;
    /// "Terraform 1.15.5". The plan does not name its tool, so this rests on registry hosts and missing keys.
    std::string tool() const;

private:
    json::Value m_root;
    std::string_view m_timestamp;
    const SavedFacts* m_saved;
    Configuration m_configuration;
    ChangeList m_changes;
    ChangeList m_drift;
    std::vector<ResourceChange> m_deferred;
    std::map<std::string_view, StateResource> m_dataSources;
    std::vector<std::string_view> m_unplanned; ///< the addresses in the prior state that have no change, sorted
    std::vector<Block> m_blocks;
    ActionCounts m_counts;
    bool m_destroysAll = false; ///< kept, since finding it reads every change and each finding asks
    mutable std::once_flag m_referencesBuilt;
    mutable std::shared_ptr<const ReferenceGraph> m_references;
};

using PlanPair = PerSide<const Plan*>;

/// Calls `visit` with each entry of `resources` in a module of `planned_values` or `prior_state`, and below it.
template <typename Visit>
void forEachStateResource(json::Value module, const Visit& visit) {
    for (const json::Value resource : module["resources"]) {
        visit(resource);
    }
    for (const json::Value child : module["child_modules"]) {
        forEachStateResource(child, visit);
    }
}

} // namespace plandiff
