// Terraform lists as drift all that a refresh alters, and much of that nobody changed: null read back as empty, a value
// that the server spells its own way, an attribute that a newer provider adds, or a default tag that is being edited.
#pragma once

#include "core/compare/relation.h"

namespace plandiff {

/// From the least to the most.
enum class Drifted : std::uint8_t {
    None,
    ByItself, ///< only values such as a clock or a revision counter moved
    Outside,
};

/// What happened to that attribute of an entry of the plan's drift.
Drifted driftIn(const Plan& plan, const ResourceChange& drift, std::string_view attribute);
/// Whether anything did.
bool changedOutside(const Plan& plan, const ResourceChange& drift, std::string_view attribute);
/// Whether anything did to any attribute, or the object was deleted.
bool changedOutside(const Plan& plan, const ResourceChange& drift);

/// What may be said of a finding of drift, given how the plans relate.
DriftKind kindOfDrift(const Finding& drift, const PlanPair& plans, const Relation& relation);

} // namespace plandiff
