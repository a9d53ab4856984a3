#include "core/plan/copies.h"

#include "core/base/text.h"

#include <tsl/robin_map.h>

namespace plandiff {

std::vector<ResourceCopy> resourceCopies(const Plan& plan, const Schema* schema) {
    std::vector<ResourceCopy> copies;
    const auto addsNothing = [&](const ResourceCopy& copy, const ResourceCopy& first) {
        return copy.address == first.address && (!copy.mask.holdsTrue() || json::equal(copy.mask, first.mask)) &&
               (schema == nullptr || json::equal(copy.entry["provider_name"], first.entry["provider_name"]));
    };
    // The parser has found the repeats, and given them the same nodes.
    tsl::robin_map<std::uint32_t, std::uint32_t> byFirstValue(4 * plan.changes().size());
    const auto add = [&](const ResourceCopy& copy) {
        if (copy.values.size() > 0) {
            const auto [first, isNew] =
                byFirstValue.try_emplace(copy.values.at(0).id(), static_cast<std::uint32_t>(copies.size()));
            if (!isNew && addsNothing(copy, copies[first->second])) {
                return;
            }
        }
        copies.push_back(copy);
    };
    const auto addChange = [&](const ResourceChange& entry) {
        const json::Value change = entry.change.raw();
        add({entry.address, entry.raw, change["before"], entry.change.before().sensitiveMask(), true});
        add({entry.address, entry.raw, change["after"], entry.change.after().sensitiveMask(), true});
    };
    std::ranges::for_each(plan.changes(), addChange);
    std::ranges::for_each(plan.drift(), addChange);
    std::ranges::for_each(plan.deferred(), addChange);
    for (const json::Value values : {plan.plannedValues(), plan.priorValues()}) {
        forEachStateResource(values["root_module"], [&](json::Value entry) {
            const StateResource resource{entry};
            add({resource.address(), entry, resource.values(), resource.sensitiveMask()});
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
