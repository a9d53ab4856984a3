// The one fold engine. It works on masked rows alone, by what `Row::placing` says of them, so it serves one plan, two
// plans and many units alike.
// The law of folds: a fold is true of everything in it, names what it holds, and opens.
#pragma once

#include "core/review/row.h"

namespace plandiff {

/// Fewer read as well apart.
std::size_t leastMembersOf(Fold fold);

/// The values of one resource, with the folds that lie within it, and branches.
Rows foldedWithin(Rows values);

/// Folds and ranks `subjects`, each of which has a plain list of its values.
Rows arrange(Rows subjects);

/// Takes out of `subjects`, which are of many units, what several units have in common.
Rows takeSharedByUnits(Rows& subjects);

/// Undoes `arrange`, for any number of groups of one review.
Rows unfolded(Rows arranged);

/// A subject for each resource and the like, each with all of its values: no fold stands for any of those.
Rows flattened(Rows arranged);

} // namespace plandiff
