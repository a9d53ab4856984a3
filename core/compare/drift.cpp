#include "core/compare/drift.h"

#include <algorithm>

namespace plandiff {
namespace {

bool isRealChange(const Transition& values) {
    if (values.before.value().isNull() || looksAlike(values.before, values.after)) {
        return false;
    }
    if (values.before.isObject() && values.after.isObject()) {
        return std::ranges::any_of(keysOfAny({values.before, values.after}),
                                   [&](std::string_view key) { return isRealChange(values.member(key)); });
    }
    if (values.before.isArray() && values.after.isArray() &&
        values.before.value().size() == values.after.value().size()) {
        return !std::ranges::equal(
            values.before.elements(), values.after.elements(),
            [](const PlanValue& before, const PlanValue& after) { return !isRealChange({before, after}); });
    }
    return true;
}

/// A refresh sorts the remote tags into `tags` by the provider's default tags, so an edit to those moves a tag in or
/// out of `tags`, while the map of all of them stays as it was.
bool onlyRegroups(const Transition& resource, std::string_view attribute) {
    const Transition own = resource.member(attribute);
    const std::vector<std::string_view> keys = keysOfAny({own.before, own.after});
    return !keys.empty() && std::ranges::any_of(resource.before.keys(), [&](std::string_view name) {
        const Transition all = resource.member(name);
        return name != attribute && all.before.isObject() && !all.changes() &&
               std::ranges::all_of(keys, [&](std::string_view key) {
                   const Transition entry = own.member(key);
                   return !entry.changes() || sameValue(all.before.member(key), entry.latest());
               });
    });
}

} // namespace

bool changedOutside(const Plan& plan, const ResourceChange& drift, std::string_view attribute) {
    const Transition values = drift.change.values().member(attribute);
    if (looksAlike(values.before, values.after) || onlyRegroups(drift.change.values(), attribute)) {
        return false;
    }
    if (values.before.value().isSet()) {
        return isRealChange(values);
    }
    // The state had no value. It is someone's doing only if the plan takes it away again.
    const ResourceChange* entry = plan.changes().find(drift.address);
    return entry != nullptr && entry->change.alters() &&
           !looksAlike(values.after, entry->change.after().member(attribute));
}

bool changedOutside(const Plan& plan, const ResourceChange& drift) {
    return drift.change.action() != Action::Update ||
           std::ranges::any_of(drift.change.after().keys(),
                               [&](std::string_view key) { return changedOutside(plan, drift, key); });
}

} // namespace plandiff
