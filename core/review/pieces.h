// The one piece of text in which a row's values differ, as `staging` and `prod`. Rows with the same pieces can fold.
#pragma once

#include "core/review/row.h"

#include <span>

namespace plandiff {

using Pieces = std::shared_ptr<const PerSide<Cell>>;

/// The row's cells with only that piece, or null. It never holds what the row hides.
Pieces piecesOf(const Row& row);

/// Of the members of one map or document: where each plan has one value under a key of its own, and the two keys
/// differ in one piece, both rows get that piece.
void addPiecesOfKeys(std::span<Row* const> members);

} // namespace plandiff
