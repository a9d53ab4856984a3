// Finds the saved plans whose `show -json` lies beside them, so that the two files are one unit.
#pragma once

#include "core/units/folder_files.h"

namespace plandiff {

/// The name of each JSON plan's saved plan. Both lists name plans of one folder among `files`. Two are twins only if
/// they were made in the same second, with the same variables and changes, so a stale JSON plan never stands for a
/// newer one.
std::map<std::string, std::string> findTwins(const FolderFiles& files, const std::vector<std::string>& jsonPlans,
                                             const std::vector<std::string>& savedPlans, const Job& job);

} // namespace plandiff
