// What is said of one unit of two folders.
#include "core/units/folder_report.h"
#include "core/wording/wording.h"

namespace plandiff {

std::string inWords(const Unit& unit) {
    switch (unit.kind) {
    case UnitKind::Unreadable:
        return "Unreadable: " + unit.problem;
    case UnitKind::RightOnly:
        return "Only on the right. " + headlineOf(unit.report);
    case UnitKind::LeftOnly:
        return unit.existing == 0 ? "Only on the left. Its state holds no resource."
                                  : concat("Only on the left. Nothing plans the destruction of its ",
                                           counted(unit.existing, "resource"), ".");
    case UnitKind::Pair:
        break;
    }
    // Equal plans that destroy are still worth a line.
    const bool warns = unit.isQuiet() && !unit.report.overview.destroyedByBoth.empty();
    return warns ? concat("The same. Both would do: ", whatBothDo(unit.report), ".") : headlineOf(unit.report);
}

std::string inFewWords(const Unit& unit) {
    if (unit.kind == UnitKind::LeftOnly) {
        return unit.existing == 0 ? "removed" : "removed; nothing destroys its " + counted(unit.existing, "resource");
    }
    const std::string counts = unit.kind == UnitKind::Pair ? countsOfPlainDifference(unit.report) : "";
    return unit.kind == UnitKind::RightOnly ? "new" : (counts.empty() ? inWords(unit) : counts);
}

} // namespace plandiff
