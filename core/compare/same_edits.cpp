#include "core/compare/same_edits.h"

#include "core/fingerprint/edits.h"

#include <algorithm>

namespace plandiff {
namespace {

template <typename Counts>
bool sameMembers(json::Value left, json::Value right, const Counts& counts) {
    bool same = left.kind() == right.kind() && (left.isObject() || json::equal(left, right));
    json::forEachKey(left, right, [&](std::string_view key, json::Value a, json::Value b) {
        same = same && (!counts(key) || json::equal(a, b));
    });
    return same;
}

/// All but the attributes, and but `ignored` among the members of the change.
bool sameAround(const ResourceEdits& left, const ResourceEdits& right, std::string_view ignored) {
    return left.isWhole == right.isWhole && sameOrNull(left.id, right.id) &&
           sameMembers(left.entry->raw, right.entry->raw, [](std::string_view key) { return key != "change"; }) &&
           sameMembers(left.entry->change.raw(), right.entry->change.raw(),
                       [&](std::string_view key) {
                           return (ignored.empty() || key != ignored) && (left.isWhole || !givesWayToEdits(key));
                       }) &&
           sameOrNull(left.block, right.block) && sameOrNull(left.provider, right.provider);
}

bool sameEdit(const AttributeEdit& left, const AttributeEdit& right) {
    return left.key == right.key && sameOrNull(left.from, right.from) && sameOrNull(left.to, right.to) &&
           json::equal(left.unknown, right.unknown);
}

bool sameOutput(const Change& left, const Change& right) {
    return left.raw().key() == right.raw().key() &&
           std::ranges::all_of(std::array{"actions", "after", "after_unknown"},
                               [&](const char* key) { return sameOrNull(left.raw()[key], right.raw()[key]); });
}

/// Where the approved value is unknown, any value fits.
bool fits(const PlanValue& approved, const PlanValue& actual) {
    if (approved.isUnknown() || actual.isUnknown()) {
        return approved.isUnknown();
    }
    if (!approved.holdsUnknown()) {
        return !actual.holdsUnknown() && json::equal(approved.value(), actual.value());
    }
    if (approved.isObject() && actual.isObject()) {
        return std::ranges::all_of(keysOfAny({approved, actual}), [&](std::string_view key) {
            return fits(approved.member(key), actual.member(key));
        });
    }
    return approved.isArray() && actual.isArray() && std::ranges::equal(approved.elements(), actual.elements(), fits);
}

bool fitsOrNull(const PlanValue& approved, const PlanValue& actual) {
    return (!approved.holdsUnknown() && !actual.holdsUnknown() && sameOrNull(approved.value(), actual.value())) ||
           fits(approved, actual);
}

bool covers(const ResourceEdits& approved, const ResourceEdits& actual) {
    const PerSide<Transition> values{approved.entry->change.values(), actual.entry->change.values()};
    const auto endsAlike = [&](const AttributeEdit& edit) {
        return fitsOrNull(values.left.after.member(edit.key), values.right.after.member(edit.key));
    };
    const auto startsAlike = [&](const AttributeEdit& edit) {
        return values.left.after.member(edit.key).isUnknown() ||
               sameOrNull(values.left.before.member(edit.key).value(), values.right.before.member(edit.key).value());
    };
    return sameAround(approved, actual, "replace_paths") && std::ranges::all_of(approved.attributes, endsAlike) &&
           std::ranges::all_of(actual.attributes, endsAlike) && std::ranges::all_of(actual.attributes, startsAlike);
}

} // namespace

bool makeSameEdits(const PlanPair& plans) {
    const auto sameResource = [&](const ResourceChange* a, const ResourceChange* b) {
        const ResourceEdits left(*a, *plans.left);
        const ResourceEdits right(*b, *plans.right);
        return sameAround(left, right, {}) && std::ranges::equal(left.attributes, right.attributes, sameEdit);
    };
    return sameMembers(plans.left->root(), plans.right->root(), countsWhole) &&
           std::ranges::equal(plannedOutputs(*plans.left), plannedOutputs(*plans.right), sameOutput) &&
           std::ranges::equal(plannedChanges(*plans.left), plannedChanges(*plans.right), sameResource);
}

bool doesNothingNew(const PlanPair& plans) {
    const auto isApproved = [&](const ResourceChange* entry) {
        const ResourceEdits actual(*entry, *plans.right);
        return std::ranges::any_of(plans.left->changes().at(entry->address), [&](const ResourceChange& candidate) {
            return candidate.deposed == entry->deposed && candidate.isPlanned() &&
                   covers(ResourceEdits(candidate, *plans.left), actual);
        });
    };
    const auto isApprovedOutput = [&](const Change& output) {
        const Change approved = plans.left->outputChange(output.raw().key());
        return approved.exists() && sameOrNull(approved.actions(), output.actions()) &&
               fitsOrNull(approved.after(), output.after());
    };
    return sameMembers(plans.left->root(), plans.right->root(), countsWhole) &&
           std::ranges::all_of(plannedOutputs(*plans.right), isApprovedOutput) &&
           std::ranges::all_of(plannedChanges(*plans.right), isApproved);
}

} // namespace plandiff
