// The rows for what only saved plans hold, and the links from source edits to the rows that they explain.
#pragma once

#include "core/review/masked_plans.h"
#include "core/review/report.h"

namespace plandiff {

/// Also fills `report.saved`, and adds the links to `report.review`. Sources have no marks, so a literal is shown only
/// if the review shows that text anyway.
Row savedGroup(const MaskedPlansPtr& masked, const SavedDifferences& saved, Report& report);

/// The masked values of the planned changes and their context. A literal in a source shows only if it is among them.
std::string textShownBy(const Rows& review);

} // namespace plandiff
