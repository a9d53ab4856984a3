// Why a value or a resource differs.
#pragma once

#include "core/compare/finding.h"
#include "core/review/row.h"

namespace plandiff {

/// `rows` are those of the finding's values, and `nodes` what each of them shows.
void addCauseNotes(const Finding& finding, const std::vector<const ValueDiff*>& nodes, Rows& rows, Row& subject);

} // namespace plandiff
