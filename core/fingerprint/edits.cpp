#include "core/fingerprint/edits.h"

#include "core/base/text.h"
#include "core/plan/address.h"

#include <algorithm>

namespace plandiff {

namespace {

/// By the entry's members, as the scheme says. Its address nearly always leads to the same block, and faster.
json::Value blockOf(const ResourceChange& entry, const Plan& plan) {
    const auto declaresIt = [&](json::Value block) {
        return block.exists() && std::ranges::all_of(std::array{"mode", "type", "name"}, [&](const char* key) {
                   return sameOrNull(block[key], entry.raw[key]);
               });
    };
    const std::string_view moduleAddress = entry.raw["module_address"].text();
    if (const std::optional<Address> address = parseAddress(entry.address);
        address && address->module == moduleAddress) {
        if (const json::Value block = plan.configuration().find(*address).raw; declaresIt(block)) {
            return block;
        }
    }
    json::Value module = plan["configuration"]["root_module"];
    const std::vector<AddressStep> steps = tokenise(moduleAddress).value_or(std::vector<AddressStep>());
    for (std::size_t i = 1; i < steps.size(); i += 2) {
        module = module["module_calls"][steps[i].name]["module"];
    }
    const json::Value blocks = module["resources"];
    const auto found = std::ranges::find_if(blocks, declaresIt);
    return found != blocks.end() ? *found : json::Value();
}

} // namespace

ResourceEdits::ResourceEdits(const ResourceChange& change, const Plan& plan)
    : entry(&change), block(blockOf(change, plan)) {
    provider = block.exists() ? plan.configuration().providers()[block["provider_config_key"].text()]["expressions"]
                              : json::Value();
    const json::Value before = change.change.raw()["before"];
    const json::Value after = change.change.raw()["after"];
    const json::Value unknown = change.change.raw()["after_unknown"];
    const auto isObjectOrNull = [](json::Value value) { return value.isObject() || !value.isSet(); };
    isWhole = !change.change.raw().isObject() || !isObjectOrNull(before) || !isObjectOrNull(after) ||
              !(isObjectOrNull(unknown) || unknown.kind() == json::Kind::False);
    id = isWhole ? json::Value() : before["id"];
    if (isWhole || (!after.isSet() && id.isSet())) {
        return;
    }
    for (const std::string_view key : keysOfAny({PlanValue(before), PlanValue(after), PlanValue(unknown)})) {
        if (const json::Value mask = unknown[key]; mask.holdsTrue()) {
            attributes.push_back({key, mask.isTrue() && id.isSet() ? json::Value() : before[key], after[key], mask});
        } else if (!sameOrNull(before[key], after[key]) || (!id.isSet() && after[key].isSet())) {
            attributes.push_back({key, before[key], after[key], {}});
        }
    }
}

bool givesWayToEdits(std::string_view changeKey) {
    return isOneOf(changeKey, {"before", "after", "after_unknown", "before_sensitive", "after_sensitive",
                               "before_identity", "after_identity", "id", "edits"});
}

bool countsWhole(std::string_view sectionKey) {
    return !isOneOf(sectionKey, {"format_version", "terraform_version", "applyable", "complete", "planned_values",
                                 "prior_state", "configuration", "resource_drift", "relevant_attributes", "checks",
                                 "condition_results", "resource_changes", "output_changes"});
}

std::vector<const ResourceChange*> plannedChanges(const Plan& plan) {
    std::vector<const ResourceChange*> planned;
    for (const ResourceChange& entry : plan.changes()) {
        if (entry.isPlanned()) {
            planned.push_back(&entry);
        }
    }
    return planned;
}

std::vector<Change> plannedOutputs(const Plan& plan) {
    std::vector<Change> planned;
    for (const json::Value raw : plan["output_changes"].isObject() ? plan["output_changes"] : json::Value()) {
        if (const Change change(raw); change.action() != Action::NoOp) {
            planned.push_back(change);
        }
    }
    return planned;
}

bool sameOrNull(json::Value first, json::Value second) {
    return (!first.isSet() && !second.isSet()) || json::equal(first, second);
}

} // namespace plandiff
