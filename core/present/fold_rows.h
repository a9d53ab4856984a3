// The row of a fold. What it says is read off its masked members, so it shows nothing that they do not.
#pragma once

#include "core/present/finding_rows.h"
#include "core/triage/fold.h"

namespace plandiff {

/// `members` are attribute rows of one resource.
Row foldWithinResource(const Fold& fold, std::vector<Row> members);
/// Each of `resources` has its members as its children.
Row foldAcrossResources(const Fold& fold, std::vector<Row> resources);
Row foldOfFindings(const Fold& fold, std::vector<FindingRow> members, bool isOfOnePlan);

/// Whether a row with something hidden must stay out of such a fold, since the label would say what that is like.
bool describesValues(Fold::Kind kind);

} // namespace plandiff
