#include "core/units/folder_report.h"

#include "core/base/unicode.h"

#include <algorithm>
namespace plandiff {
namespace {

Standing standingOf(const Unit& unit) {
    if (unit.kind != UnitKind::Pair) {
        return unit.kind == UnitKind::Unreadable
                   ? Standing::Unreadable
                   : (unit.kind == UnitKind::LeftOnly ? Standing::LeftOnly : Standing::RightOnly);
    }
    if (const Verdict verdict = verdictToShow(unit.report); differs(verdict)) {
        return unit.newlyDestroyed() > 0
                   ? Standing::Destroys
                   : (verdict == Verdict::ChangesDiffer ? Standing::ChangesDiffer : Standing::ContextDiffers);
    }
    return unit.callouts() > 0 ? Standing::HasCallouts
                               : (differs(unit.report.verdict) ? Standing::Expected : Standing::Same);
}

} // namespace

std::string_view Unit::status() const {
    return kind == UnitKind::Pair
               ? nameOf(report.verdict)
               : std::array{"", "left-only", "right-only", "unreadable"}.at(static_cast<std::size_t>(kind));
}

bool Unit::isQuiet() const {
    return standingOf(*this) == Standing::Same;
}

ActionCounts Unit::actionsOn(Side side) const {
    if (kind == UnitKind::Pair) {
        return report.plans[side].actions;
    }
    return kind == (side == Side::Left ? UnitKind::LeftOnly : UnitKind::RightOnly) ? report.plans.right.actions
                                                                                   : ActionCounts();
}

std::optional<Verdict> FolderReport::verdict() const {
    Verdict worst = Verdict::Identical;
    for (const Unit& unit : units) {
        worst = unit.kind == UnitKind::Unreadable
                    ? worst
                    : std::max(worst, unit.kind == UnitKind::Pair ? unit.report.verdict : Verdict::ChangesDiffer);
    }
    return differs(worst) || std::ranges::count(units, UnitKind::Unreadable, &Unit::kind) == 0 ? std::optional(worst)
                                                                                               : std::nullopt;
}

void sortWorstFirst(std::vector<Unit>& units) {
    std::ranges::sort(units, [](const Unit& first, const Unit& second) {
        return standingOf(first) != standingOf(second) ? standingOf(first) < standingOf(second)
                                                       : isNaturallyLess(first.name, second.name);
    });
}

Report summaryOf(const FolderReport& folders) {
    const Standing worst = folders.units.empty() ? Standing::Same : standingOf(folders.units.front());
    Report report{.verdict = worst < Standing::ContextDiffers
                                 ? Verdict::ChangesDiffer
                                 : (worst == Standing::ContextDiffers ? Verdict::ContextDiffers : Verdict::Identical),

                  .notices = folders.notices};
    for (const Side side : bothSides) {
        PlanSummary& all = report.plans[side] = {.name = printable(folders.names[side])};
        for (const Unit& unit : folders.units) {
            all.actions += unit.actionsOn(side);
        }
        const UnitKind ofOtherSide = side == Side::Left ? UnitKind::RightOnly : UnitKind::LeftOnly;
        all.units = folders.units.size() -
                    static_cast<std::size_t>(std::ranges::count(folders.units, ofOtherSide, &Unit::kind));
    }
    for (const Unit& unit : folders.units) {
        ++report.overview.units[standingOf(unit)];
        report.overview.onlyDestroyedBy.right += unit.kind == UnitKind::Pair ? unit.newlyDestroyed() : 0;
        for (const Breach& breach : unit.report.forbidden) {
            report.forbidden.emplace_back(breach).unit = unit.name;
        }
    }
    if (folders.otherFiles > 0) {
        report.notices.push_back({Say::PassedOver, folders.otherNames, folders.otherFiles});
    }
    return report;
}

} // namespace plandiff
