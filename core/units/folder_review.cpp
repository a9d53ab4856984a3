#include "core/units/folder_review.h"

#include "core/base/unicode.h"
#include "core/review/folding.h"
#include "core/review/risk_rows.h"

#include <map>

namespace plandiff {
namespace {

Row unitsGroup(const FolderReport& folders) {
    Rows rows;
    Rows quiet;
    for (const Unit& unit : folders.units) {
        // Equal plans that destroy are still worth a line.
        (unit.isQuiet() && unit.report.overview.destroyedByBoth.empty() ? quiet : rows).push_back(rowOfUnit(unit));
    }
    if (!quiet.empty()) {
        rows.push_back(foldOf(Fold::QuietUnits, std::move(quiet)));
    }
    return makeGroup(Group::Units, folders.units.size(), std::move(rows));
}

bool holdsSubjects(const Row& group) {
    return group.group == Group::Changes || group.group == Group::Context;
}

void moveCellsLeft(Row& row) {
    std::swap(row.cells.left, row.cells.right);
    std::ranges::for_each(row.children, moveCellsLeft);
}

Row groupOfUnit(const Unit& unit, Row group) {
    group.unit = printable(unit.name);
    group.id += group.unit;
    if (unit.report.isOfOnePlan) {
        group.notes = {{.say = Say::OnlyOnOneSide, .side = unit.kind == UnitKind::LeftOnly ? Side::Left : Side::Right}};
    }
    if (unit.kind == UnitKind::LeftOnly) {
        moveCellsLeft(group);
    }
    adoptChildren(group);
    return group;
}

/// Of the units that both folders have, with nothing folded.
Rows subjectsOfPairs(const FolderReport& folders) {
    Rows all;
    for (const Unit& unit : folders.units) {
        Rows arranged;
        for (const Row& group : unit.kind == UnitKind::Pair ? std::span(unit.report.review) : std::span<const Row>()) {
            std::ranges::copy(holdsSubjects(group) ? std::span(group.children) : std::span<const Row>(),
                              std::back_inserter(arranged));
        }
        for (Row& subject : unfolded(std::move(arranged))) {
            all.emplace_back(std::move(subject)).unit = printable(unit.name);
        }
    }
    return all;
}

/// A unit that only the left folder has is not applied.
Rows risksOfUnits(const FolderReport& folders) {
    Rows all;
    for (const Unit& unit : folders.units) {
        const auto group = std::ranges::find(unit.report.review, Group::Risks, &Row::group);
        if (group != unit.report.review.end() && unit.kind != UnitKind::LeftOnly) {
            for (const Row& row : group->children) {
                all.emplace_back(row).unit = printable(unit.name);
            }
        }
    }
    return all;
}

} // namespace

Row rowOfUnit(const Unit& unit) {
    Unit summary{unit.name, unit.kind, unit.problem, withoutRows(unit.report), unit.existing};
    return {.kind = RowKind::Subject,
            .name = printable(unit.name),
            .destroys = unit.newlyDestroyed() > 0,
            .summary = std::make_shared<const Unit>(std::move(summary))};
}

Report reviewOf(const FolderReport& folders) {
    Report report = summaryOf(folders);
    report.review.push_back(unitsGroup(folders));
    if (Rows risks = risksOfUnits(folders); !risks.empty()) {
        report.review.push_back(riskGroupOfUnits(std::move(risks)));
    }

    Rows subjects = subjectsOfPairs(folders);
    if (Rows shared = takeSharedByUnits(subjects); !shared.empty()) {
        const std::size_t count = shared.size();
        report.review.push_back(makeGroup(Group::SharedByUnits, count, std::move(shared)));
    }
    std::map<std::string, Rows> ownSubjects;
    for (Row& subject : subjects) {
        const std::string unit = subject.unit;
        ownSubjects[unit].push_back(std::move(subject));
    }
    for (const Unit& unit : folders.units) {
        Rows own = arrange(std::move(ownSubjects[printable(unit.name)]));
        Rows groups = unit.report.review;
        const bool hasContext = std::ranges::count(groups, Group::Context, &Row::group) > 0;
        const bool hasChanges = std::ranges::count(groups, Group::Changes, &Row::group) > 0;
        for (Row& group : groups) {
            if (unit.kind == UnitKind::Pair && holdsSubjects(group)) {
                group.children.clear();
                std::ranges::copy_if(own, std::back_inserter(group.children), [&](const Row& row) {
                    return !hasContext || !hasChanges || row.isPlanned == (group.group == Group::Changes);
                });
            }
            if (group.group != Group::Order && group.group != Group::Risks && !unit.isQuiet() &&
                !group.children.empty()) {
                report.review.push_back(groupOfUnit(unit, std::move(group)));
            }
        }
    }
    return report;
}

} // namespace plandiff
