#include "core/compare/state.h"

#include "core/base/text.h"
#include "core/json/canonical.h"
#include "core/plan/provider.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {
namespace {

/// Terraform 0.12 leaves the module and the key out of `address`.
std::string fullAddress(const StateResource& resource, std::string_view module) {
    const std::string_view address = resource.address();
    const json::Value index = resource.index();
    return concat(address.starts_with(module) ? "" : concat(module, "."), address,
                  index.isSet() && !address.ends_with(']') ? fmt::format("[{}]", json::canonical(index)) : "");
}

class StateComparer {
public:
    StateComparer(const PlanPair& plans, Topic topic, const Explained& explained, const Schema* schema)
        : m_plans(plans), m_topic(topic), m_explained(explained), m_schema(schema) {}

    StateFindings run() {
        const ValuePair values = perSide(
            [&](Side side) { return isPrior() ? m_plans[side]->priorValues() : m_plans[side]->plannedValues(); });
        compareModule(memberOf(values, "root_module"));
        for (const ValuePair& outputs : differingMembers(memberOf(values, "outputs"))) {
            compareOutput(outputs);
        }
        Finding rest = findingOf(m_topic, isPrior() ? "prior_state" : "planned_values", values);
        rest.isSection = true;
        rest.compareOtherMembers(values, {"root_module", "outputs"});
        if (isPrior()) {
            compareStateHeader(rest);
        }
        keepIfAny(std::move(rest));
        return std::move(m_result);
    }

private:
    bool isPrior() const { return m_topic == Topic::PriorState; }

    void keepIfAny(Finding finding) {
        if (!finding.details.empty()) {
            m_result.findings.push_back(std::move(finding));
        }
    }

    void compareStateHeader(Finding& finding) {
        const ValuePair states = sectionOf(m_plans, "prior_state");
        std::vector<std::string_view> handled{"values"};
        // The versions follow the tool's, and are there whenever the state holds anything.
        const bool holdsAnything = m_result.echoes > 0 || !m_result.findings.empty();
        if (onBothSides(states) ? differ(sectionOf(m_plans, "terraform_version")) : holdsAnything) {
            const std::array<std::string_view, 2> versions{"terraform_version", "format_version"};
            handled.insert(handled.end(), versions.begin(), versions.end());
            const auto differs = [&](std::string_view key) { return differ(memberOf(states, key)); };
            m_result.echoes += !holdsAnything && std::ranges::any_of(versions, differs) ? 1 : 0;
        }
        finding.compareOtherMembers(states, handled);
    }

    void compareModule(const ValuePair& modules) {
        const std::string_view address = EntryName(either(modules)).address;
        const auto keyOf = [](json::Value resource) {
            return addressKey(resource) + json::canonical(StateResource{resource}.index());
        };
        for (const ValuePair& resources : differingEntries(memberOf(modules, "resources"), keyOf)) {
            compareResource(resources, fullAddress({either(resources)}, address));
        }
        for (const ValuePair& children : differingEntries(memberOf(modules, "child_modules"), addressKey)) {
            compareModule(children);
        }
        Finding rest = findingOf(m_topic, std::string(address.empty() ? "root module" : address), modules);
        rest.compareOtherMembers(modules, {"resources", "child_modules", "address"});
        keepIfAny(std::move(rest));
    }

    bool repeatsChange(Side side, json::Value resource, const std::string& address) const {
        if (!resource.exists()) {
            return true;
        }
        return std::ranges::any_of(m_plans[side]->changes().at(address), [&](const ResourceChange& entry) {
            const json::Value stored = StateResource{resource}.values();
            const json::Value planned = (isPrior() ? entry.change.before() : entry.change.after()).value();
            // What is forgotten is listed with no values.
            return json::equal(stored, planned) || (!stored.isSet() && !planned.isSet());
        });
    }

    void compareResource(const ValuePair& resources, const std::string& address) {
        const bool echo = m_explained.contains(address) && std::ranges::all_of(bothSides, [&](Side side) {
                              return repeatsChange(side, resources[side], address);
                          });
        Finding finding = findingOf(m_topic, address, resources);
        finding.isDataSource = isPrior() && StateResource{either(resources)}.isData();
        const Scope scope{Scope::Kind::Resource, address};
        if (!onBothSides(resources)) {
            if (echo) {
                ++m_result.echoes;
            } else {
                m_result.findings.push_back(std::move(finding));
            }
            return;
        }
        const PerSide<StateResource> views{{resources.left}, {resources.right}};
        if (!echo) {
            finding.compare({}, scope, each(views, &StateResource::values),
                            {.schema = schemaTypeOf(resources.right, m_schema),
                             .known = KnownPlace::ofResource(parseAddress(finding.name).value_or(Address()).type),
                             .attributes = true});
        }
        if (!echo && finding.details.empty()) {
            finding.compare("sensitive_values", scope, each(views, &StateResource::sensitiveMask));
        }
        std::vector<std::string_view> handled{"values", "sensitive_values"};
        if (echo || isSameProvider(views.left.providerName(), views.right.providerName())) {
            handled.emplace_back("provider_name");
        }
        if (echo) {
            handled.insert(handled.end(), {"identity", "identity_schema_version"});
        }
        // Without a refresh, Terraform records `depends_on` only for the objects that it leaves alone.
        if (echo && !onBothSides(memberOf(resources, "depends_on"))) {
            handled.emplace_back("depends_on");
        }
        finding.compareOtherMembers(resources, handled);
        finding.isProviderVersion = finding.differsOnlyIn({"schema_version", "identity", "identity_schema_version"});
        m_result.echoes += finding.details.empty() ? 1 : 0;
        keepIfAny(std::move(finding));
    }

    void compareOutput(const ValuePair& outputs) {
        const std::string name(either(outputs).key());
        Finding finding = findingOf(m_topic, "output." + name, outputs);
        const bool echo = m_explained.contains(finding.name) && std::ranges::all_of(bothSides, [&](Side side) {
                              const Change change = m_plans[side]->outputChange(name);
                              const json::Value value = outputs[side]["value"];
                              return !value.exists() || json::equal(value, change.after().value()) ||
                                     json::equal(value, change.before().value());
                          });
        if (echo) {
            ++m_result.echoes;
            return;
        }
        finding.compare({}, {Scope::Kind::Output, name}, memberOf(outputs, "value"));
        // An object's type names its keys.
        finding.compare("type", {Scope::Kind::Output, name}, memberOf(outputs, "type"));
        finding.compareOtherMembers(outputs, {"value", "type"});
        m_result.findings.push_back(std::move(finding));
    }

    PlanPair m_plans;
    Topic m_topic;
    const Explained& m_explained;
    const Schema* m_schema;
    StateFindings m_result;
};

} // namespace

StateFindings compareState(const PlanPair& plans, Topic topic, const Explained& explained, const Schema* schema) {
    return StateComparer(plans, topic, explained, schema).run();
}

} // namespace plandiff
