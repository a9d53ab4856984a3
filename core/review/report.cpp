#include "core/review/report.h"

#include "core/review/fold_rows.h"
#include "core/review/folding.h"

#include <numeric>

namespace plandiff {
namespace {

/// However many entries of `relevant_attributes` differ, they are one difference.
bool holdsHints(const Row& echoes) {
    return std::ranges::count(echoes.children, Topic::Hint, &Row::topic) > 0;
}

void detach(Row& row) {
    if (row.loadChildren && !row.isSame && (row.kind != RowKind::Attribute || row.hasParts) &&
        row.kind != RowKind::List) {
        row.children = row.loadChildren();
    }
    row.loadChildren = nullptr;
    row.reveal = nullptr;
    row.source = nullptr;
    std::ranges::for_each(row.children, detach);
}

} // namespace

Rows flatRows(const Report& report) {
    Rows groups;
    Rows differences;
    for (const Row& group : report.review) {
        if (group.group == Group::Changes || group.group == Group::Context) {
            std::ranges::copy(group.children, std::back_inserter(differences));
        } else if (group.group == Group::Callouts || group.group == Group::Expected || group.group == Group::Order) {
            groups.push_back(group);
        }
    }
    std::map<Group, Rows> subjects;
    std::map<Fold, Rows> asides;
    for (Row& subject : flattened(std::move(differences))) {
        const bool isAside = subject.placing.joins == Fold::Echoes || subject.placing.joins == Fold::Tool;
        (isAside ? asides[subject.placing.joins] : subjects[subject.isPlanned ? Group::Changes : Group::Context])
            .push_back(std::move(subject));
    }
    for (auto& [fold, members] : asides) {
        Row row = foldOfSubjects(fold, std::move(members));
        const bool isPlanned =
            row.isPlanned || (fold == Fold::Echoes && !holdsHints(row) && subjects.contains(Group::Changes) &&
                              !subjects.contains(Group::Context));
        subjects[isPlanned ? Group::Changes : Group::Context].push_back(std::move(row));
    }
    for (auto& [group, rows] : subjects) {
        const auto isOwn = [](const Row& row) { return row.fold != Fold::Echoes || holdsHints(row); };
        const auto count = static_cast<std::size_t>(std::ranges::count_if(rows, isOwn));
        groups.push_back(makeGroup(group, count, std::move(rows)));
    }
    const auto add = [&](std::size_t sum, Action action) { return sum + report.overview.both.actions[action]; };
    if (const std::size_t same = std::accumulate(allActions.begin(), allActions.end(), std::size_t{0}, add); same > 0) {
        groups.push_back(makeGroup(Group::Unchanged, same, {}));
    }
    std::ranges::stable_sort(groups, {}, &Row::group);
    return groups;
}

Report withoutRows(const Report& report) {
    return {.verdict = report.verdict,
            .isOfOnePlan = report.isOfOnePlan,
            .plans = report.plans,
            .overview = report.overview,
            .notices = report.notices,
            .rules = report.rules,
            .saved = report.saved ? std::optional(std::vector<SavedItem>(report.saved->size())) : std::nullopt,
            .forbidden = report.forbidden};
}

Report detached(Report report) {
    std::ranges::for_each(report.review, detach);
    report.masked = nullptr;
    return report;
}

} // namespace plandiff
