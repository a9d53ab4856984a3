#include "core/compare/state.h"

#include "core/base/text.h"
#include "core/json/canonical.h"
#include "core/plan/provider.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {
namespace {

/// Terraform 0.12 leaves the module and the key out of `address`.
std::string fullAddress(json::Value resource, std::string_view module) {
    const std::string_view address = resource["address"].text();
    const json::Value index = resource["index"];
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
        Finding rest{.topic = m_topic, .name = isPrior() ? "prior_state" : "planned_values", .raw = values};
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
        const ValuePair roots{m_plans.left->root(), m_plans.right->root()};
        const ValuePair states = memberOf(roots, "prior_state");
        finding.compareOtherMembers(states, {"values"});
        // The versions follow the tool's, and are there whenever the state holds anything.
        const bool holdsAnything = m_result.echoes > 0 || !m_result.findings.empty();
        if (onBothSides(states) ? differ(memberOf(roots, "terraform_version")) : holdsAnything) {
            const auto isVersion = [](const Detail& detail) {
                return isOneOf(detail.key, {"terraform_version", "format_version"});
            };
            const bool erased = std::erase_if(finding.details, isVersion) > 0;
            m_result.echoes += erased && !holdsAnything ? 1 : 0;
        }
    }

    void compareModule(const ValuePair& modules) {
        const std::string_view address = either(modules)["address"].text();
        const auto keyOf = [](json::Value resource) {
            return addressKey(resource) + json::canonical(resource["index"]);
        };
        for (const ValuePair& resources : differingEntries(memberOf(modules, "resources"), keyOf)) {
            compareResource(resources, fullAddress(either(resources), address));
        }
        for (const ValuePair& children : differingEntries(memberOf(modules, "child_modules"), addressKey)) {
            compareModule(children);
        }
        Finding rest{.topic = m_topic, .name = std::string(address.empty() ? "root module" : address), .raw = modules};
        rest.compareOtherMembers(modules, {"resources", "child_modules", "address"});
        keepIfAny(std::move(rest));
    }

    bool repeatsChange(Side side, json::Value resource, const std::string& address) const {
        if (!resource.exists()) {
            return true;
        }
        return std::ranges::any_of(m_plans[side]->changes().at(address), [&](const ResourceChange& entry) {
            return json::equal(resource["values"], entry.change.raw()[isPrior() ? "before" : "after"]);
        });
    }

    void compareResource(const ValuePair& resources, const std::string& address) {
        const bool echo = m_explained.contains(address) && std::ranges::all_of(bothSides, [&](Side side) {
                              return repeatsChange(side, resources[side], address);
                          });
        Finding finding{.topic = m_topic, .name = address, .raw = resources};
        const Scope scope{Scope::Kind::Resource, address};
        if (!onBothSides(resources)) {
            if (echo) {
                ++m_result.echoes;
            } else {
                m_result.findings.push_back(std::move(finding));
            }
            return;
        }
        if (!echo) {
            finding.compare({}, scope, memberOf(resources, "values"),
                            {.schema = schemaTypeOf(resources.right, m_schema), .attributes = true});
        }
        if (!echo && finding.details.empty()) {
            finding.compare("sensitive_values", scope, memberOf(resources, "sensitive_values"));
        }
        finding.compareOtherMembers(resources, {"values", "sensitive_values"});
        const ValuePair providers = memberOf(resources, "provider_name");
        const bool hostOnly = isSameProvider(providers.left.text(), providers.right.text());
        // Without a refresh, Terraform records `depends_on` only for the objects that it leaves alone.
        std::erase_if(finding.details, [&](const Detail& detail) {
            return (detail.key == "provider_name" && (echo || hostOnly)) ||
                   (echo && (detail.key.starts_with("identity") ||
                             (detail.key == "depends_on" && !onBothSides(memberOf(resources, "depends_on")))));
        });
        m_result.echoes += finding.details.empty() ? 1 : 0;
        keepIfAny(std::move(finding));
    }

    void compareOutput(const ValuePair& outputs) {
        const std::string name(either(outputs).key());
        Finding finding{.topic = m_topic, .name = "output." + name, .raw = outputs};
        const bool echo =
            m_explained.contains(finding.name) && std::ranges::all_of(bothSides, [&](Side side) {
                const json::Value change = (*m_plans[side])["output_changes"][name];
                const json::Value value = outputs[side]["value"];
                return !value.exists() || json::equal(value, change["after"]) || json::equal(value, change["before"]);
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
