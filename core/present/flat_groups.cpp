#include "core/base/unicode.h"
#include "core/present/groups.h"
#include "core/present/row_ids.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <utility>

namespace plandiff {
namespace {

bool isOfTool(const Finding& finding) {
    return finding.topic == Topic::Tool || (finding.hostOnly && !finding.echo);
}

} // namespace

Row makeGroup(Group group, std::size_t count, std::vector<Row> rows) {
    constexpr std::array<std::string_view, 7> titles{
        "Callouts", "Planned changes", "Context", "Order only", "Unchanged", "Expected", "Sources and settings"};
    const std::string title(titles.at(static_cast<std::size_t>(group)));
    Row row{.kind = RowKind::Group,
            .group = group,
            .id = title,
            .label = title,
            .count = count,
            .children = std::move(rows)};
    adoptChildren(row);
    return row;
}

GroupCounts::GroupCounts(const Findings& findings) {
    std::optional<bool> toolIsPlanned;
    bool anyHint = false;
    for (const Finding& finding : findings) {
        if (isOfTool(finding)) {
            toolIsPlanned = toolIsPlanned.value_or(false) || finding.planned;
        } else if (!finding.echo && !(finding.topic == Topic::Hint && std::exchange(anyHint, true))) {
            ++(finding.planned ? changes : context);
        }
    }
    if (toolIsPlanned) {
        ++(*toolIsPlanned ? changes : context);
    }
}

std::optional<Row> takeToolRow(const MaskedPlans& masked, std::vector<FindingRow>& rows) {
    const auto isTaken = [](const FindingRow& entry) { return isOfTool(*entry.finding); };
    if (std::ranges::none_of(rows, isTaken)) {
        return std::nullopt;
    }
    const auto names = perSide([&](Side side) { return printable(masked.plans[side]->tool()); });
    Row row{
        .kind = RowKind::Fold, .group = Group::Context, .label = "Tool", .cells = {{{names.left}}, {{names.right}}}};
    for (FindingRow& entry : rows) {
        if (entry.finding->topic == Topic::Tool) {
            std::ranges::move(entry.row.children, std::back_inserter(row.children));
        } else if (isTaken(entry)) {
            row.children.push_back(std::move(entry.row));
            row.group = entry.finding->planned ? Group::Changes : row.group;
            ++row.count;
        }
    }
    std::erase_if(rows, isTaken);
    if (row.count > 0) {
        row.note = fmt::format("{} {} only in the provider's registry host", counted(row.count, "resource"),
                               row.count == 1 ? "differs" : "differ");
    }
    row.count = std::max<std::size_t>(row.count, 1);
    return row;
}

std::vector<Row> repeatingSections(const Comparison& comparison) {
    std::vector<Row> rows;
    for (const auto& [section, count] :
         {std::pair{"planned_values", comparison.plannedEchoes}, {"prior_state", comparison.priorEchoes}}) {
        if (count > 0) {
            rows.push_back(
                {.kind = RowKind::Subject, .label = section, .note = concat("repeats ", counted(count, "difference"))});
        }
    }
    return rows;
}

DifferenceGroups flatGroups(const MaskedPlans& masked, const Comparison& comparison, std::vector<FindingRow> rows) {
    std::optional<Row> tool = takeToolRow(masked, rows);
    std::vector<Row> changes;
    std::vector<Row> context;
    Row hints{.kind = RowKind::Fold, .note = "Terraform's list of what to display"};
    Row echoes{.kind = RowKind::Fold};
    for (auto& [finding, row, nodes] : rows) {
        std::vector<Row>& ofTopic =
            finding->topic == Topic::Hint ? hints.children : (finding->planned ? changes : context);
        (finding->echo ? echoes.children : ofTopic).push_back(std::move(row));
    }
    if (tool) {
        tool->group == Group::Changes ? changes.insert(changes.end(), std::move(*tool))
                                      : context.insert(context.begin(), std::move(*tool));
    }
    if (hints.count = hints.children.size(); hints.count > 0) {
        hints.label = fmt::format("{} of relevant_attributes in only one plan", counted(hints.count, "item"));
        context.push_back(std::move(hints));
    }
    if (echoes.count = echoes.children.size() + comparison.plannedEchoes + comparison.priorEchoes; echoes.count > 0) {
        std::ranges::move(repeatingSections(comparison), std::back_inserter(echoes.children));
        echoes.label = counted(echoes.count, "repeat") + " of the above in other sections";
        (context.empty() ? changes : context).push_back(std::move(echoes));
    }
    const GroupCounts counts(comparison.findings);
    return {makeGroup(Group::Changes, counts.changes, std::move(changes)),
            makeGroup(Group::Context, counts.context, std::move(context))};
}

} // namespace plandiff
