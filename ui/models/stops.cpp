#include "ui/models/stops.h"

#include "ui/models/row_text.h"
#include "ui/state/review_index.h"

#include <algorithm>

namespace plandiff::ui {
namespace {

/// Adds the innermost rows that differ, and resources whose action does.
void findDifferences(Outline& outline, int index) {
    const Node& node = outline.nodes[index];
    const Row& row = *node.row;
    if (node.line != nullptr || !isDifference(row.group) || row.fold == Fold::Unchanged || row.isSame ||
        (row.loadChildren && row.kind == RowKind::Fold)) {
        return;
    }
    const bool isOneSided = row.cells.left.action.has_value() != row.cells.right.action.has_value();
    const bool isClosedFold = row.kind == RowKind::Fold && !node.startsOpen;
    // A fold repeats or follows from the rows before it, unless it comes first in its group.
    if (isClosedFold && !hasCells(row) && ((node.depth > 1 && !node.takesTick) || index > node.parent + 1)) {
        return;
    }
    const std::size_t before = outline.differences.size();
    if (row.cells.left.action != row.cells.right.action) {
        outline.differences.push_back(index);
    }
    if (!isOneSided && !isClosedFold && row.kind != RowKind::List && row.kind != RowKind::Attribute) {
        for (int child = index + 1; child < node.end; child = outline.nodes[child].end) {
            findDifferences(outline, child);
        }
    }
    if (outline.differences.size() == before && row.kind != RowKind::Group) {
        outline.differences.push_back(index);
    }
}

} // namespace

void findStops(Outline& outline) {
    for (int index = 0; const Node& node : outline.nodes) {
        if (node.parent == noNode) {
            findDifferences(outline, index);
        }
        if (node.row->kind == RowKind::Callout) {
            outline.callouts.push_back(index);
        }
        if (node.isAtStake && isResource(*node.row)) {
            outline.risks.push_back(index);
        }
        if (node.takesTick && (!node.row->summary || node.end == index + 1)) {
            outline.tickable.push_back(index);
        }
        if (node.isMatch) {
            outline.matches.push_back(index);
        }
        ++index;
    }
}

const std::vector<int>& stopsOf(const Outline& outline, Stop stop) {
    if (stop == Stop::Difference || stop == Stop::Risk) {
        return stop == Stop::Risk ? outline.risks : outline.differences;
    }
    return stop == Stop::Callout ? outline.callouts : outline.matches;
}

std::size_t nextStop(const std::vector<int>& stops, int from, Direction direction) {
    if (direction == Direction::Forward) {
        return static_cast<std::size_t>(std::ranges::upper_bound(stops, from) - stops.begin()) % stops.size();
    }
    const auto after = static_cast<std::size_t>(std::ranges::lower_bound(stops, from) - stops.begin());
    return (after + stops.size() - 1) % stops.size();
}

} // namespace plandiff::ui
