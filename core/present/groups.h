// The top-level groups of a report.
#pragma once

#include "core/present/finding_rows.h"
#include "core/present/report_contents.h"
#include "core/triage/triage.h"

namespace plandiff {

/// With its children adopted.
Row makeGroup(Group group, std::size_t count, std::vector<Row> rows);

struct DifferenceGroups {
    Row changes;
    Row context;
};

/// How many things differ in each group. Both the flat groups and the review count by this.
struct GroupCounts {
    explicit GroupCounts(const Findings& findings);

    std::size_t changes = 0;
    std::size_t context = 0;
};

/// Takes the tool, and the resources that differ only in its registry's host, out of `rows` and makes one row of
/// them, in the group that it belongs to.
std::optional<Row> takeToolRow(const MaskedPlans& masked, std::vector<FindingRow>& rows);
/// A row for each of `planned_values` and `prior_state` that repeats findings.
std::vector<Row> repeatingSections(const Comparison& comparison);

/// Each finding directly under its group, as programs read them.
DifferenceGroups flatGroups(const MaskedPlans& masked, const Comparison& comparison, std::vector<FindingRow> rows);
/// Folded, as people read them.
DifferenceGroups reviewGroups(const MaskedPlansPtr& masked, const Comparison& comparison, const Triage& triage,
                              std::vector<FindingRow> rows);

Row unchangedGroup(const MaskedPlansPtr& masked, const Comparison& comparison);
/// The same, with its actions counted and what both plans destroy in view.
Row sameInBothGroup(const MaskedPlansPtr& masked, const Comparison& comparison, const Overview& overview);

/// Also fills `items`.
Row orderGroup(const MaskedPlansPtr& masked, const std::vector<Reordering>& reorderings, std::vector<OrderItem>& items);
/// Also fills `items`. A callout jumps to a row of `targets`.
Row calloutGroup(const MaskedPlansPtr& plans, const Comparison& comparison, const CalloutList& callouts,
                 const DifferenceGroups& targets, std::vector<CalloutItem>& items);

} // namespace plandiff
