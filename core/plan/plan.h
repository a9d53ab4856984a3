// The typed view of a plan whose lists are sorted as in the `stable1` scheme. It borrows the document.
#pragma once

#include "core/plan/change.h"
#include "core/plan/configuration.h"

#include <span>

namespace plandiff {

/// The sections that count as planned changes beside the resources and the outputs.
inline constexpr std::array<std::string_view, 3> sideEffectSections{"action_invocations", "deferred_changes",
                                                                    "deferred_action_invocations"};

/// The invocation inside a deferred one; any other entry as it is.
inline json::Value invocationIn(json::Value entry) {
    return entry["action_invocation"].exists() ? entry["action_invocation"] : entry;
}

/// Entries sorted by address.
class ChangeList {
public:
    explicit ChangeList(json::Value list);

    auto begin() const { return m_entries.begin(); }
    auto end() const { return m_entries.end(); }
    std::size_t size() const { return m_entries.size(); }

    /// The current object and the deposed ones.
    std::span<const ResourceChange> at(std::string_view address) const;
    /// The current object at `address`, never a deposed one; null if there is none.
    const ResourceChange* find(std::string_view address) const;
    /// Every instance of the resource at `address`.
    std::vector<const ResourceChange*> instancesOf(std::string_view address) const;

private:
    std::vector<ResourceChange> m_entries;
};

/// A resource block of the configuration, with the current objects that it declares.
struct Block {
    ConfigResource config;
    std::vector<const ResourceChange*> instances;
};

class Plan {
public:
    explicit Plan(json::Value root);

    json::Value operator[](std::string_view key) const { return m_root[key]; }
    json::Value root() const { return m_root; }
    const ChangeList& changes() const { return m_changes; }
    const ChangeList& drift() const { return m_drift; }
    const Configuration& configuration() const { return m_configuration; }
    const std::vector<Block>& blocks() const { return m_blocks; }
    const ActionCounts& actionCounts() const { return m_counts; }

    json::Value plannedValues() const { return m_root["planned_values"]; }
    json::Value priorValues() const { return m_root["prior_state"]["values"]; }

    bool errored() const;
    bool incomplete() const { return m_root["complete"].kind() == json::Kind::False; }
    /// From before Terraform 0.15, so that nothing in it says what is secret.
    bool lacksMarks() const;
    /// "Terraform 1.15.5". The plan does not name its tool, so this rests on registry hosts and missing keys.
    std::string tool() const;

private:
    json::Value m_root;
    ChangeList m_changes;
    ChangeList m_drift;
    Configuration m_configuration;
    std::vector<Block> m_blocks;
    ActionCounts m_counts;
};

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
