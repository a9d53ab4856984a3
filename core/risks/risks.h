// What a plan puts at stake: data, protections and access, and what will make its apply fail. Only what the tables in
// resources/knowledge describe is looked for, so an empty result never means that a plan is safe.
#pragma once

#include "core/plan/plan.h"
#include "core/risks/risk.h"

namespace plandiff {

/// In the order of the plan's changes. Undecided ones are among them.
std::vector<Risk> findRisks(const Plan& plan);

/// Those of the right plan, each with `isNew`.
std::vector<Risk> findRisks(const PlanPair& plans);

} // namespace plandiff
