// Pairs the entries of two lists by a key, and drops those that are equal.
#pragma once

#include "core/base/per_side.h"
#include "core/json/document.h"
#include "core/plan/plan.h"

#include <functional>
#include <string>
#include <vector>

namespace plandiff {

using ValuePair = PerSide<json::Value>;
using KeyOf = std::function<std::string(json::Value)>;

/// Sorted by key. An entry with no partner is paired with an absent value. Duplicate keys are paired in order.
std::vector<ValuePair> differingEntries(const ValuePair& lists, const KeyOf& keyOf);

/// The members of two objects that differ, sorted by key.
std::vector<ValuePair> differingMembers(const ValuePair& objects);

/// `address`, and the key of a deposed object.
std::string addressKey(json::Value entry);

inline ValuePair memberOf(const ValuePair& objects, std::string_view key) {
    return {objects.left[key], objects.right[key]};
}

/// A top-level member of both plans.
inline ValuePair sectionOf(const PlanPair& plans, std::string_view key) {
    return memberOf(each(plans, &Plan::root), key);
}
inline bool differ(const ValuePair& pair) {
    return !json::equal(pair.left, pair.right);
}

/// The right value, or else the left.
inline json::Value either(const ValuePair& pair) {
    return pair.right.exists() ? pair.right : pair.left;
}

inline bool onBothSides(const ValuePair& pair) {
    return pair.left.exists() && pair.right.exists();
}

} // namespace plandiff
