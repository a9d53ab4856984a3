// Rows that lie in one block, collection or document stand under a branch for it.
#pragma once

#include "core/review/row.h"

namespace plandiff {

/// A branch stands where its first row stood, so the ranking holds. The way to a single row needs none.
Rows withBranches(Rows rows);

/// Moves the rows below the branches among `rows` to the end of `flat`.
void liftBranches(Rows rows, Rows& flat);

/// The step of a row's path with that number, as in `.port` or `[name="web"]`.
std::string_view stepOf(const Row& row, std::size_t index);

} // namespace plandiff
