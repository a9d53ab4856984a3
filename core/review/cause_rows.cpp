#include "core/review/cause_rows.h"

#include "core/base/unicode.h"

#include <unordered_map>

namespace plandiff {
namespace {

using RowsByNode = std::unordered_map<const ValueDiff*, Row*>;

/// The first row at or below `node` that is more than null for empty.
Row* firstEditIn(const ValueDiff& node, const RowsByNode& rows) {
    if (const auto own = rows.find(&node);
        own != rows.end() && !looksAlike(node.values.left.after, node.values.right.after)) {
        return own->second;
    }
    for (const ValueDiff& child : node.children) {
        if (Row* row = firstEditIn(child, rows)) {
            return row;
        }
    }
    return rows.contains(&node) ? rows.at(&node) : nullptr;
}

void addNotesBelow(const ValueDiff& node, const RowsByNode& rows) {
    if (Row* row = node.causes.empty() ? nullptr : firstEditIn(node, rows)) {
        Note follows{Say::Follows};
        for (const Cause& cause : node.causes) {
            if (cause.kind == Cause::Kind::PlanTime || cause.kind == Cause::Kind::Configuration) {
                row->notes.push_back({cause.kind == Cause::Kind::PlanTime ? Say::PlanTime : Say::EditedInCode});
            } else if (cause.kind == Cause::Kind::Drift) {
                row->notes.push_back({cause.definite ? Say::ChangedOutside : Say::ChangedOutsideOrByUpgrade});
            } else {
                follows.names.push_back(printable(cause.name));
            }
        }
        if (!follows.names.empty()) {
            row->notes.push_back(std::move(follows));
        }
    }
    for (const ValueDiff& child : node.children) {
        addNotesBelow(child, rows);
    }
}

} // namespace

void addCauseNotes(const Finding& finding, const std::vector<const ValueDiff*>& nodes, Rows& rows, Row& subject) {
    RowsByNode byNode;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        byNode.emplace(nodes[i], &rows[i]);
    }
    for (const Detail& detail : finding.details) {
        addNotesBelow(detail.diff, byNode);
    }
    if (!finding.affects.empty()) {
        Note& affects = subject.notes.emplace_back(Note{Say::Affects});
        std::ranges::transform(finding.affects, std::back_inserter(affects.names), printable);
    }
}

} // namespace plandiff
