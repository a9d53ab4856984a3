// Typed views of the entries of a plan's state, hints, invocations and checks.
#pragma once

#include "core/plan/path.h"
#include "core/plan/plan_value.h"

#include <algorithm>
#include <vector>

namespace plandiff {

/// A `View` of each child of `container`.
template <typename View>
std::vector<View> viewsOf(json::Value container) {
    std::vector<View> views(container.size());
    std::ranges::transform(container, views.begin(), [](json::Value child) { return View{child}; });
    return views;
}

/// An entry of a module's `resources` in `prior_state` or `planned_values`.
struct StateResource {
    json::Value raw;

    std::string_view address() const { return raw["address"].text(); }
    std::string_view providerName() const { return raw["provider_name"].text(); }
    bool isData() const { return raw["mode"].text() == "data"; }
    json::Value index() const { return raw["index"]; }
    json::Value values() const { return raw["values"]; }
    json::Value sensitiveMask() const { return raw["sensitive_values"]; }
};

/// An entry of `relevant_attributes`.
struct Hint {
    json::Value raw;

    std::string_view resource() const { return raw["resource"].text(); }
    Path attribute() const { return pathFromJson(raw["attribute"]); }
};

/// The invocation inside a deferred one; any other entry as it is.
inline json::Value invocationIn(json::Value entry) {
    return entry["action_invocation"].exists() ? entry["action_invocation"] : entry;
}

/// A provider action that an apply would run.
struct Invocation {
    json::Value raw;

    std::string_view address() const { return raw["address"].text(); }
    PlanValue arguments() const {
        return PlanValue(raw["config_values"], raw["config_unknown"], raw["config_sensitive"]);
    }
    json::Value lifecycleTrigger() const { return raw["lifecycle_action_trigger"]; }
    json::Value invokeTrigger() const { return raw["invoke_action_trigger"]; }
    std::string_view triggeringEvent() const { return lifecycleTrigger()["action_trigger_event"].text(); }
    std::string_view triggeringResource() const { return lifecycleTrigger()["triggering_resource_address"].text(); }
};

/// An entry of `checks`, or one of its instances.
struct Check {
    json::Value raw;

    std::string_view name() const { return raw["address"]["to_display"].text(); }
    bool hasFailed() const { return raw["status"].text() == "fail" || raw["status"].text() == "error"; }
    json::Value instances() const { return raw["instances"]; }
};

/// What any entry of a list of resources, modules or invocations is known by.
struct EntryName {
    explicit EntryName(json::Value entry)
        : address(entry["address"].text()),
          deposed(entry["deposed"].exists() ? entry["deposed"].text() : entry["deposed_key"].text()) {}

    std::string_view address;
    std::string_view deposed;
};

} // namespace plandiff
