// A row in words, for tooltips, screen readers and the clipboard. Masked, like the row.
#pragma once

#include "core/present/row.h"

namespace plandiff::ui {

inline constexpr std::array allGroups{Group::Callouts, Group::Changes, Group::Context,  Group::Saved,
                                      Group::Expected, Group::Order,   Group::Unchanged};

inline constexpr std::string_view forcesReplacement = "forces replacement";

inline bool isHeading(const Row& row) {
    return row.kind == RowKind::Group || row.kind == RowKind::Fold;
}

std::string_view titleOf(Group group, bool isOfOnePlan = false);
/// A sentence or two for someone who has never seen the group.
std::string_view meaningOf(Group group, bool isOfOnePlan = false);

std::string describeRow(const Row& row, std::string_view separator, bool isOfOnePlan);
/// Its address and whole path, and the two cells, apart by tabs.
std::string rowAsLine(const Row& row);
/// What the plan on that side ends up with, in full; for a deletion, what it had.
std::string valueOf(const Row& row, Side side);

} // namespace plandiff::ui
