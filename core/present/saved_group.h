// The rows for what only saved plans hold, and the links from source edits to the rows that they explain.
#pragma once

#include "core/compare/saved_differences.h"
#include "core/present/masked_plans.h"
#include "core/present/report_contents.h"

namespace plandiff {

/// Also fills `report.saved`, and adds the links to `report.review`. Sources have no marks, so a literal is shown only
/// if the review shows that text anyway.
Row savedGroup(const MaskedPlansPtr& masked, const SavedDifferences& saved, Report& report);

/// Notices for plans that are called the same: the scripts, templates and sources that they do not hold.
std::vector<std::string> whatWasNotCompared(const PlanPair& plans);

} // namespace plandiff
