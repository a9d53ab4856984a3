// The top-level groups of a report.
#pragma once

#include "core/callouts/callout.h"
#include "core/compare/comparison.h"
#include "core/present/masked_plans.h"
#include "core/present/report_contents.h"

namespace plandiff {

/// With its children adopted.
Row makeGroup(Group group, std::size_t count, std::vector<Row> rows);

struct DifferenceGroups {
    Row changes;
    Row context;
};

DifferenceGroups differenceGroups(const MaskedPlansPtr& masked, const Comparison& comparison, const Job& job);
Row unchangedGroup(const MaskedPlansPtr& masked, const Comparison& comparison);

/// Also fills `items`.
Row orderGroup(const MaskedPlansPtr& masked, const std::vector<Reordering>& reorderings, std::vector<OrderItem>& items);
/// Also fills `items`. A callout jumps to a row of `targets`.
Row calloutGroup(const MaskedPlansPtr& plans, const CalloutList& callouts, const DifferenceGroups& targets,
                 std::vector<CalloutItem>& items);

/// The verdict in a sentence, and the callouts in another.
std::string headline(const Comparison& comparison, const Row& callouts);

} // namespace plandiff
