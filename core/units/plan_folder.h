// The units of a folder or of a zip: its plans, found by their content and at any depth.
#pragma once

#include "core/base/error.h"
#include "core/fingerprint/normalized_plan.h"
#include "core/units/folder_files.h"

namespace plandiff {

inline constexpr std::size_t mostUnits = 10'000;

using PlanLoader = std::function<PlanPtr(const Source&, const Job&)>;

struct PlanFolder {
    std::string name;
    /// Each is a plan or should be one, so it is an error if it cannot be read. A JSON plan brings the saved plan that
    /// it was shown from, and a zip with one plan gives that plan.
    FolderFiles units;
    FolderFiles others;
    std::set<std::string> folders; ///< the paths of those on disk
};

/// `path` is a folder or a zip. Throws Error or Cancelled.
PlanFolder listPlanFolder(const std::filesystem::path& path, const Job& job);

/// The one plan that a zip holds. Any other source, a saved plan included, is given back as it is. Throws Error for a
/// zip with no plan or several.
Source planIn(const Source& source, const Job& job);

/// A folder, or a zip with several plans.
bool isFolderOfPlans(const std::filesystem::path& path);
/// Beside a folder, a zip with one plan is a folder too.
bool areFoldersOfPlans(const PerSide<std::filesystem::path>& paths);

Error holdsNoPlan(const std::string& folder);

} // namespace plandiff
