#include "core/units/folder_report.h"

#include "core/base/unicode.h"

#include <algorithm>
#include <fmt/format.h>

namespace plandiff {
namespace {

enum class Standing : std::uint8_t {
    Unreadable,
    Destroys,
    LeftOnly,
    ChangesDiffer,
    RightOnly,
    ContextDiffers,
    HasCallouts,
    Expected,
    Same
};

Standing standingOf(const Unit& unit) {
    if (unit.kind != UnitKind::Pair) {
        return unit.kind == UnitKind::Unreadable
                   ? Standing::Unreadable
                   : (unit.kind == UnitKind::LeftOnly ? Standing::LeftOnly : Standing::RightOnly);
    }
    if (const Verdict verdict = verdictToShow(unit.report); differs(verdict)) {
        return unit.newlyDestroyed > 0
                   ? Standing::Destroys
                   : (verdict == Verdict::ChangesDiffer ? Standing::ChangesDiffer : Standing::ContextDiffers);
    }
    return unit.callouts > 0 ? Standing::HasCallouts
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

std::string Unit::inWords() const {
    switch (kind) {
    case UnitKind::Unreadable:
        return "Unreadable: " + problem;
    case UnitKind::RightOnly:
        return "Only on the right. " + report.headline;
    case UnitKind::LeftOnly:
        return existing == 0 ? "Only on the left. Its state holds no resource."
                             : fmt::format("Only on the left. Nothing plans the destruction of its {}.",
                                           counted(existing, "resource"));
    case UnitKind::Pair:
        break;
    }
    return report.headline;
}

std::string Unit::inFewWords() const {
    if (kind == UnitKind::LeftOnly) {
        return existing == 0 ? "removed"
                             : fmt::format("removed; nothing destroys its {}", counted(existing, "resource"));
    }
    constexpr std::string_view lead = "Planned changes differ: ";
    const std::string words = kind == UnitKind::RightOnly ? "new" : inWords();
    return words.starts_with(lead) ? words.substr(lead.size(), words.size() - lead.size() - 1) : words;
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

std::string FolderReport::headline() const {
    std::map<Standing, std::size_t> counts;
    std::size_t destroyed = 0;
    for (const Unit& unit : units) {
        const Standing standing = standingOf(unit);
        ++counts[standing == Standing::Destroys ? Standing::ChangesDiffer : standing];
        destroyed += unit.newlyDestroyed;
    }
    if (counts[Standing::Same] == units.size()) {
        return units.size() == 1 ? "The one unit is the same."
                                 : fmt::format("All {} units are the same.", grouped(units.size()));
    }
    constexpr std::array words{"unreadable",
                               "",
                               "only on the left",
                               "with different changes",
                               "only on the right",
                               "with another context",
                               "the same but with callouts",
                               "with only expected differences",
                               "the same"};
    std::vector<std::string> parts;
    for (const auto& [standing, count] : counts) {
        if (count > 0) {
            parts.push_back(concat(grouped(count), " ", words.at(static_cast<std::size_t>(standing))));
        }
    }
    return concat(counted(units.size(), "unit"), ": ", join(parts, ", "), ".",
                  destroyed > 0 ? fmt::format(" {} newly destroyed.", counted(destroyed, "resource")) : "");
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
                  .headline = folders.headline(),
                  .notices = folders.notices};
    for (const Side side : bothSides) {
        PlanSummary& all = report.plans[side] = {.name = printable(folders.names[side])};
        for (const Unit& unit : folders.units) {
            const ActionCounts own = unit.actionsOn(side);
            std::ranges::for_each(allActions, [&](Action action) { all.actions[action] += own[action]; });
        }
        all.tool =
            counted(folders.units.size() -
                        static_cast<std::size_t>(std::ranges::count(
                            folders.units, side == Side::Left ? UnitKind::RightOnly : UnitKind::LeftOnly, &Unit::kind)),
                    "unit");
    }
    if (folders.otherFiles > 0) {
        report.notices.push_back(fmt::format("Passed over {}: {}.", counted(folders.otherFiles, "other file"),
                                             listed(folders.otherNames, 3)));
    }
    return report;
}

} // namespace plandiff
