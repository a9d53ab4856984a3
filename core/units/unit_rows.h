// The rows of many units as one report, with what repeats across them said once.
#pragma once

#include "core/units/folder_report.h"

namespace plandiff {

/// Ask while the rows still have their sources.
std::map<std::string, Repeatable> repeatablesIn(const Report& report);

/// With nothing that keeps the plans alive: rows no longer load or reveal.
Report detached(Report report);

/// The overview, the repeats, and then each unit's own groups.
Report asOneReport(const FolderReport& folders);

} // namespace plandiff
