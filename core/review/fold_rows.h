// The row of a fold. What it says is read off its masked members, so it shows nothing that they do not.
#pragma once

#include "core/review/row.h"

namespace plandiff {

/// `values` are those of one resource.
Row foldOfValues(Fold fold, Rows values);

/// Each of `subjects` has its members as its first children, and `memberCounts` says how many those are.
Row foldAcrossSubjects(Fold fold, Rows subjects, const std::vector<std::size_t>& memberCounts);

Row foldOfSubjects(Fold fold, Rows subjects);

} // namespace plandiff
