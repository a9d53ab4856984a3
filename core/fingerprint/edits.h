// What an apply would do: the parts of a plan that docs/fingerprints.md calls its edits. All borrow the plan.
#pragma once

#include "core/plan/plan.h"

namespace plandiff {

/// One attribute that a change sets, or leaves unknown. Missing values are absent here, and count as null.
struct AttributeEdit {
    std::string_view key;
    json::Value from; ///< absent too where the new value is wholly unknown and the object has an id
    json::Value to;
    json::Value unknown; ///< absent unless it is or holds `true`
};

/// A planned change of one resource, with what decides it.
struct ResourceEdits {
    ResourceEdits(const ResourceChange& change, const Plan& plan);

    const ResourceChange* entry;
    json::Value block;    ///< in the configuration
    json::Value provider; ///< the arguments of the block's provider
    /// The change has an unfamiliar shape, and counts as it is. Then there is no `id` and there are no `attributes`.
    bool isWhole = false;
    json::Value id;
    std::vector<AttributeEdit> attributes;
};

/// Whether a member of a `change` gives way to the `id` and the `attributes`.
bool givesWayToEdits(std::string_view changeKey);
/// Whether a top-level member counts as it is. Resources and outputs count by their edits, and the rest not at all.
bool countsWhole(std::string_view sectionKey);

std::vector<const ResourceChange*> plannedChanges(const Plan& plan);
/// Members of `output_changes`, sorted by name.
std::vector<Change> plannedOutputs(const Plan& plan);

/// Equal, with a missing value counting as null.
bool sameOrNull(json::Value first, json::Value second);

} // namespace plandiff
