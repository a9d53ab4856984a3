#include "core/plan/copies.h"

#include "core/base/text.h"

namespace plandiff {

std::vector<ResourceCopy> resourceCopies(const Plan& plan) {
    std::vector<ResourceCopy> copies;
    copies.reserve(4 * plan.changes().size());
    const auto addChange = [&](const ResourceChange& entry) {
        const json::Value change = entry.change.raw();
        copies.push_back({entry.address, entry.raw, change["before"], change["before_sensitive"], true});
        copies.push_back({entry.address, entry.raw, change["after"], change["after_sensitive"], true});
    };
    std::ranges::for_each(plan.changes(), addChange);
    std::ranges::for_each(plan.drift(), addChange);
    std::ranges::for_each(plan.deferred(), addChange);
    for (const json::Value values : {plan.plannedValues(), plan.priorValues()}) {
        forEachStateResource(values["root_module"], [&](json::Value entry) {
            const StateResource resource{entry};
            copies.push_back({resource.address(), entry, resource.values(), resource.sensitiveMask()});
        });
    }
    for (const Invocation& action : plan.invocations()) {
        copies.push_back(
            {action.address(), action.raw, action.raw["config_values"], action.raw["config_sensitive"], true});
    }
    return copies;
}

std::vector<OutputCopy> outputCopies(const Plan& plan) {
    std::vector<OutputCopy> copies;
    for (const json::Value change : plan["output_changes"]) {
        copies.push_back({change.key(), change["before"], change["before_sensitive"]});
        copies.push_back({change.key(), change["after"], change["after_sensitive"]});
    }
    for (const json::Value values : {plan.plannedValues(), plan.priorValues()}) {
        for (const json::Value output : values["outputs"]) {
            copies.push_back({output.key(), output["value"], output["sensitive"]});
        }
    }
    return copies;
}

std::vector<json::Value> otherSections(const Plan& plan) {
    std::vector<json::Value> sections;
    std::ranges::copy_if(plan.root(), std::back_inserter(sections), [](json::Value section) {
        return !isOneOf(section.key(), {"resource_changes", "resource_drift", "planned_values", "prior_state",
                                        "configuration", "variables", "output_changes", "relevant_attributes"});
    });
    return sections;
}

} // namespace plandiff
