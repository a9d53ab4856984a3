#include "core/plan/plan.h"

#include "core/base/text.h"
#include "core/plan/references.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <span>

namespace plandiff {
namespace {

using Version = std::pair<int, int>;

std::optional<Version> parseVersion(std::string_view text) {
    Version version;
    const char* end = text.data() + text.size();
    const auto major = std::from_chars(text.data(), text.data() + text.size(), version.first);
    if (major.ec != std::errc() || major.ptr == end ||
        std::from_chars(major.ptr + 1, end, version.second).ec != std::errc()) {
        return std::nullopt;
    }
    return version;
}

/// A whole plan has an entry for each object in its state, so counting them mostly spares the search.
std::vector<std::string_view> unplannedAmong(const std::vector<StateResource>& stored, const ChangeList& changes) {
    const auto startsFromAnObject = [](const ResourceChange& entry) { return entry.change.before().isObject(); };
    std::vector<std::string_view> addresses;
    if (std::ssize(stored) > std::ranges::count_if(changes, startsFromAnObject)) {
        std::ranges::transform(stored, std::back_inserter(addresses), &StateResource::address);
        std::erase_if(addresses, [&](std::string_view address) { return !changes.at(address).empty(); });
        std::ranges::sort(addresses);
    }
    return addresses;
}

/// JSON does not name the mode. But since Terraform 1.1, any other plan says why it deletes what is still in the code.
bool looksLikeDestroyPlan(const Plan& plan) {
    const auto goesOrIsData = [](const ResourceChange& entry) {
        return entry.change.action() == Action::Delete || entry.change.action() == Action::Forget || entry.isData();
    };
    const auto goesForNoReason = [](const ResourceChange& entry) {
        return entry.change.action() == Action::Delete && entry.block.raw.exists() && entry.deposed.empty() &&
               !entry.isData() && entry.actionReason().empty();
    };
    return parseVersion(plan["terraform_version"].text()) >= Version{1, 1} &&
           std::ranges::all_of(plan.changes(), goesOrIsData) && std::ranges::any_of(plan.changes(), goesForNoReason);
}

} // namespace

ChangeList::ChangeList(json::Value list, const Configuration& configuration) : m_raw(list) {
    m_entries.reserve(list.size());
    for (const json::Value entry : list) {
        m_entries.emplace_back(entry, &configuration);
    }
}

std::span<const ResourceChange> ChangeList::at(std::string_view address) const {
    const auto found = std::ranges::equal_range(m_entries, address, {}, &ResourceChange::address);
    return {found.begin(), found.end()};
}

const ResourceChange* ChangeList::find(std::string_view address) const {
    for (const ResourceChange& entry : at(address)) {
        if (entry.deposed.empty()) {
            return &entry;
        }
    }
    return nullptr;
}

Plan::Plan(json::Value root, std::string_view timestamp, const SavedFacts* saved)
    : m_root(root), m_timestamp(timestamp), m_saved(saved), m_configuration(root["configuration"]),
      m_changes(root["resource_changes"], m_configuration), m_drift(root["resource_drift"], m_configuration) {
    for (const json::Value deferred : root["deferred_changes"]) {
        m_deferred.emplace_back(deferred["resource_change"], &m_configuration);
    }
    std::vector<StateResource> managed;
    forEachStateResource(priorValues()["root_module"], [&](json::Value entry) {
        if (const StateResource resource{entry}; resource.isData()) {
            m_dataSources.emplace(resource.address(), resource);
        } else {
            managed.push_back(resource);
        }
    });
    m_unplanned = unplannedAmong(managed, m_changes);
    // By module and address: two calls of one module can share the nodes of their blocks.
    std::map<std::pair<const ConfigModule*, std::string_view>, std::size_t> positions;
    for (const ConfigModule& module : m_configuration.modules()) {
        for (const json::Value resource : module.body["resources"]) {
            positions.emplace(std::pair(&module, resource["address"].text()), m_blocks.size());
            m_blocks.push_back({{&module, resource}, {}});
        }
    }
    for (const ResourceChange& entry : m_changes) {
        ++m_counts[entry.change.action()];
        m_counts.opened += entry.change.opens() ? 1 : 0;
        m_counts.relocated += entry.change.action() == Action::NoOp && entry.isPlanned() ? 1 : 0;
        if (const ConfigResource& block = entry.block; block.raw.exists() && entry.deposed.empty()) {
            m_blocks[positions.at({block.module, block.raw["address"].text()})].instances.push_back(&entry);
        }
    }
    m_destroysAll = saved != nullptr ? saved->mode == SavedFacts::destroyMode : looksLikeDestroyPlan(*this);
}

const ReferenceGraph& Plan::references() const {
    std::call_once(m_referencesBuilt,
                   [&] { m_references = std::make_shared<ReferenceGraph>(m_configuration, m_saved); });
    return *m_references;
}

std::vector<Invocation> Plan::invocations() const {
    std::vector<Invocation> all;
    for (const std::string_view key : {"action_invocations", "deferred_action_invocations"}) {
        for (const json::Value entry : m_root[key]) {
            all.push_back({invocationIn(entry)});
        }
    }
    return all;
}

std::vector<std::string_view> Plan::variableNames() const {
    return PlanValue(m_root["variables"]).keys();
}

PlanValue Plan::storedValues(const ResourceChange& entry) const {
    const ResourceChange* drifted = entry.deposed.empty() ? m_drift.find(entry.address) : nullptr;
    return entry.change.imports() ? PlanValue() : (drifted != nullptr ? *drifted : entry).change.before();
}

bool Plan::leavesUnplanned(std::string_view address) const {
    return std::ranges::binary_search(m_unplanned, address);
}

bool Plan::leavesSomeOut() const {
    const bool onlyRefreshes = m_changes.size() == 0 && m_drift.size() > 0;
    return errored() || incomplete() || onlyRefreshes || !m_unplanned.empty() ||
           (m_saved != nullptr && !m_saved->targets.empty());
}

bool Plan::isPartial() const {
    return !errored() && (incomplete() || (m_changes.size() > 0 && invocations().empty() && leavesSomeOut()));
}

bool Plan::errored() const {
    return m_root["errored"].isSet() && m_root["errored"].kind() != json::Kind::False;
}

bool Plan::savesMarks() const {
    return parseVersion(m_root["terraform_version"].text()) >= Version{1, 8};
}

bool Plan::lacksMarks() const {
    if (const std::optional<Version> version = parseVersion(m_root["terraform_version"].text())) {
        return *version < Version{0, 15};
    }
    return m_root["format_version"].text() == "0.1" && std::ranges::none_of(m_changes, [](const ResourceChange& entry) {
               return entry.change.raw()["after_sensitive"].exists();
           });
}

std::string Plan::tool() const {
    const std::string_view version = m_root["terraform_version"].text();
    const auto uses = [&](std::string_view host) {
        return std::ranges::any_of(m_configuration.providers(), [&](json::Value provider) {
            return provider["full_name"].text().starts_with(host);
        });
    };
    // Terraform has written `applyable` since 1.8, and OpenTofu never has.
    const bool lacksApplyable = parseVersion(version) >= Version{1, 8} && m_root["errored"].exists();
    const bool isOpenTofu = !m_root["applyable"].exists() &&
                            (uses("registry.opentofu.org/") || (lacksApplyable && !uses("registry.terraform.io/")));
    const bool isVersion = parseVersion(version) && version.size() <= 32;
    return concat((isDirect() ? m_saved->isOpenTofu : isOpenTofu) ? "OpenTofu " : "Terraform ",
                  isVersion ? version : "(version unknown)");
}

} // namespace plandiff
