// The reviews of many units as one, with what repeats across them said once.
#pragma once

#include "core/units/folder_report.h"

namespace plandiff {

/// The overview, what several units have in common, and then each unit's own groups.
Report reviewOf(const FolderReport& folders);

/// The row of a unit in an overview.
Row rowOfUnit(const Unit& unit);

} // namespace plandiff
