// Findings for `planned_values` and `prior_state`, which mostly repeat the changes.
#pragma once

#include "core/compare/finding.h"

#include <unordered_set>

namespace plandiff {

/// The addresses and `output.NAME`s that have a finding already.
using Explained = std::unordered_set<std::string_view>;

struct StateFindings {
    Findings findings;
    std::size_t echoes = 0; ///< resources and outputs that say only what their change says
};

/// `topic` is PriorState or PlannedValue.
StateFindings compareState(const PlanPair& plans, Topic topic, const Explained& explained, const Schema* schema);

} // namespace plandiff
