#pragma once

#include "core/compare/relation.h"

namespace plandiff {

/// Links what differs in each resource with the variable, drift, edit or upstream resource that evidently causes it,
/// in both directions.
void linkCauses(Findings& findings, const PlanPair& plans, const Relation& relation);

} // namespace plandiff
