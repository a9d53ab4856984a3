#include "core/base/parallel.h"
#include "core/base/unicode.h"
#include "core/present/finding_rows.h"
#include "core/present/groups.h"
#include "core/present/row_ids.h"

#include <algorithm>
#include <array>
#include <iterator>

#include <fmt/format.h>

namespace plandiff {
namespace {

using FindingList = std::vector<const Finding*>;

/// What destroys ranks above what creates, and causes above consequences.
int rankOf(const Finding& finding) {
    const int base = static_cast<int>(finding.topic) * 10;
    if (finding.topic != Topic::Resource) {
        return base;
    }
    if (const std::optional<Side> destroyer = finding.soleDestroyer()) {
        return base + (destroyer == Side::Right ? 0 : 1);
    }

    if (finding.actions() == PerSide<Action>{Action::NoOp, Action::NoOp}) {
        return base + 5;
    }
    return base + (finding.followsOthers ? 4 : (finding.isInBoth() ? 2 : 3));
}

std::vector<Row> rowsOf(const MaskedPlansPtr& masked, const FindingList& findings, const Job& job) {
    std::vector<std::pair<int, std::size_t>> order;
    order.reserve(findings.size());
    for (std::size_t i = 0; i < findings.size(); ++i) {
        order.emplace_back(rankOf(*findings[i]), i);
    }
    std::ranges::sort(order);
    const auto rowOf = [&](const std::pair<int, std::size_t>& ranked) {
        job.throwIfCancelled();
        return findingRow(masked, *findings[ranked.second]);
    };
    constexpr std::size_t worthAThread = 500; // fewer rows take under ten milliseconds
    if (order.size() >= worthAThread) {
        return mapInParallel(order, rowOf);
    }
    std::vector<Row> rows(order.size());
    std::ranges::transform(order, rows.begin(), rowOf);
    return rows;
}

Row toolRow(const MaskedPlansPtr& masked, const Finding* tool, const FindingList& hostOnly, const Job& job) {
    Row row{.kind = RowKind::Fold, .label = "Tool", .count = std::max<std::size_t>(hostOnly.size(), 1)};
    const auto names = perSide([&](Side side) { return printable(masked->plans[side]->tool()); });
    row.cells = {{{names.left}}, {{names.right}}};
    std::vector<std::string> notes;
    if (tool != nullptr) {
        notes.push_back(fmt::format("was {}, now {}", names.left, names.right));
        row.children = findingRow(masked, *tool).children;
    }
    if (!hostOnly.empty()) {
        notes.push_back(concat(counted(hostOnly.size(), "resource"), hostOnly.size() == 1 ? " differs" : " differ",
                               " only in the provider's registry host"));
        std::ranges::move(rowsOf(masked, hostOnly, job), std::back_inserter(row.children));
    }
    row.note = join(notes, "; ");
    return row;
}

Row echoRow(const MaskedPlansPtr& masked, const Comparison& comparison, const FindingList& echoes, const Job& job) {
    Row row{.kind = RowKind::Fold,
            .count = echoes.size() + comparison.plannedEchoes + comparison.priorEchoes,
            .children = rowsOf(masked, echoes, job)};
    for (const auto& [section, count] :
         {std::pair{"planned_values", comparison.plannedEchoes}, {"prior_state", comparison.priorEchoes}}) {
        if (count > 0) {
            row.children.push_back(
                {.kind = RowKind::Subject, .label = section, .note = concat("repeats ", counted(count, "difference"))});
        }
    }
    row.label = concat(grouped(row.count), row.count == 1 ? " echo" : " echoes", " of the above in other sections");
    return row;
}

} // namespace

Row makeGroup(Group group, std::size_t count, std::vector<Row> rows) {
    constexpr std::array<std::string_view, 5> titles{"Callouts", "Planned changes", "Context", "Order only",
                                                     "Unchanged"};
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

DifferenceGroups differenceGroups(const MaskedPlansPtr& masked, const Comparison& comparison, const Job& job) {
    FindingList planned;
    FindingList context;
    FindingList hostOnly;
    FindingList hints;
    FindingList echoes;
    const Finding* tool = nullptr;
    for (const Finding& finding : comparison.findings) {
        if (finding.topic == Topic::Tool) {
            tool = &finding;
        } else if (finding.echo || finding.hostOnly) {
            (finding.echo ? echoes : hostOnly).push_back(&finding);
        } else if (finding.topic == Topic::Hint) {
            hints.push_back(&finding);
        } else {
            (finding.planned ? planned : context).push_back(&finding);
        }
    }

    std::vector<Row> changeRows = rowsOf(masked, planned, job);
    std::vector<Row> contextRows = rowsOf(masked, context, job);
    if (tool != nullptr || !hostOnly.empty()) {
        std::vector<Row>& rows = std::ranges::any_of(hostOnly, &Finding::planned) ? changeRows : contextRows;
        rows.insert(&rows == &changeRows ? rows.end() : rows.begin(), toolRow(masked, tool, hostOnly, job));
    }
    if (!hints.empty()) {
        contextRows.push_back({.kind = RowKind::Fold,
                               .label = counted(hints.size(), "hint") + " in only one plan",
                               .note = "relevant_attributes",
                               .count = hints.size(),
                               .children = rowsOf(masked, hints, job)});
    }
    const std::size_t changeCount = changeRows.size();
    const std::size_t contextCount = contextRows.size();
    if (Row echo = echoRow(masked, comparison, echoes, job); echo.count > 0) {
        (contextRows.empty() ? changeRows : contextRows).push_back(std::move(echo));
    }
    return {makeGroup(Group::Changes, changeCount, std::move(changeRows)),
            makeGroup(Group::Context, contextCount, std::move(contextRows))};
}

Row unchangedGroup(const MaskedPlansPtr& masked, const Comparison& comparison) {
    Row group = makeGroup(Group::Unchanged, comparison.sameInBoth.size(), {});
    group.loadChildren = [masked, entries = comparison.sameInBoth] {
        std::vector<Row> rows(entries.size());
        std::ranges::transform(entries, rows.begin(),
                               [&](const ResourceChange* entry) { return unchangedRow(masked, *entry); });
        return rows;
    };
    adoptChildren(group);
    return group;
}

} // namespace plandiff
