// A row in words, for tooltips, screen readers and the clipboard. Masked, like the row.
#pragma once

#include "core/wording/wording.h"

namespace plandiff::ui {

inline constexpr std::array allGroups{Group::Risks, Group::Causes, Group::Callouts, Group::Changes, Group::Context,
                                      Group::Saved, Group::Both,   Group::Expected, Group::Order,   Group::Unchanged};

/// A unit, or a folder of units, in the overview of two folders.
inline bool isOverview(const Row& row) {
    return row.summary || (row.kind == RowKind::Branch && row.count > 0);
}

inline bool isHeading(const Row& row) {
    return row.kind == RowKind::Group || row.kind == RowKind::Fold;
}

/// What stands beside a row's name: its note, and what tells which object it is.
std::string asideOf(const Row& row);
/// Its pill: the callout that is about it, or how many a unit has.
std::string pillOf(const Row& row);

/// What each plan's column says. An edit that both plans make stands in both.
PerSide<MarkedText> columnsOf(const Row& row);
const Cell& cellOf(const Row& row, Side side);
/// A line of a value that is open in the tree.
std::string lineInWords(const LinePair& pair);

std::string_view titleOf(Group group);
/// A sentence or two for someone who has never seen the group.
std::string_view meaningOf(Group group, bool isOfOnePlan = false);

std::string describeRow(const Row& row, std::string_view separator, bool isOfOnePlan);
/// Its address and whole path, and the two cells, apart by tabs.
std::string rowAsLine(const Row& row);
/// What the plan on that side ends up with, in full; for a deletion, what it had.
std::string valueOf(const Row& row, Side side);

} // namespace plandiff::ui
