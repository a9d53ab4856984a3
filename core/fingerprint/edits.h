// What an apply would do: the parts of a plan that docs/fingerprints.md calls its edits. All borrow the plan.
#pragma once

#include "core/fingerprint/declarations.h"
#include "core/fingerprint/scheme.h"
#include "core/plan/plan.h"

namespace plandiff {

/// One place that a change sets, or leaves unknown. Missing values are absent here, and count as null.
struct BoundEdit {
    Path path; ///< only an attribute's name, in `edits1`
    json::Value from;
    json::Value to;
    json::Value unknown; ///< absent unless it is or holds `true`
};

/// A planned change of one resource, with what decides it.
struct ResourceEdits {
    /// `scheme` is `edits1` or `edits2`.
    ResourceEdits(const ResourceChange& change, const Declarations& declarations, Scheme scheme);

    /// Whether a member of the entry's `change` counts as it is. The others give way to `target` and `edits`.
    bool keeps(std::string_view changeKey) const;

    const ResourceChange* entry;
    std::string_view targetKey; ///< what the scheme calls `target`
    json::Value block;          ///< in the configuration
    json::Value provider;       ///< the arguments of the block's provider
    /// The change has an unfamiliar shape, and counts as it is. Then there is no `target` and there are no `edits`.
    bool isWhole = false;
    std::string target; ///< the canonical bytes of what tells which object is changed
    std::vector<BoundEdit> edits;
};

/// Whether a top-level member counts as it is. Resources and outputs count by their edits, and the rest not at all.
bool countsWhole(std::string_view sectionKey);
/// The members of an output's change that count.
std::span<const std::string_view> outputMembersOf(Scheme scheme);

std::vector<const ResourceChange*> plannedChanges(const Plan& plan);
/// Members of `output_changes`, sorted by name.
std::vector<Change> plannedOutputs(const Plan& plan);

// In these a missing value counts as null.
bool sameOrNull(json::Value first, json::Value second);
std::string canonicalOrNull(json::Value value);

/// The keys of any of the values that are objects, in canonical order.
std::vector<std::string_view> keysOfObjects(std::initializer_list<json::Value> values);
/// Those of the object `after`, which leaves out its unknown members, and those that `mask` says are unknown.
std::vector<std::string_view> keysAtTheEnd(json::Value after, json::Value mask);
/// Absent if `container` is of the wrong kind for that step.
json::Value childAt(json::Value container, const PathStep& step);

} // namespace plandiff
