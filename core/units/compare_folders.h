// Compares two folders of plans on every core. Memory follows the largest few units, and not their sum.
#pragma once

#include "core/review/explain.h"
#include "core/units/folder_report.h"
#include "core/units/plan_folder.h"

namespace plandiff {

struct FolderOptions {
    ExplainOptions explain;
    /// Without one, saved plans are read directly.
    PerSide<PlanLoader> load;
    bool keepsRows = true;

    // Both may be called from several threads at once.
    /// As each unit is done. It has no rows yet, since another unit may know a secret in them.
    std::function<void(const Unit&, std::size_t done, std::size_t total)> onUnit;
    /// For each unit with something to show, while its rows can still load and reveal.
    std::function<void(const Unit&, const Report&)> onRows;
};

/// Each path is a folder or a zip. A broken plan costs only its own unit. Throws Error if there is nothing to compare,
/// or Cancelled.
FolderReport compareFolders(const PerSide<std::filesystem::path>& folders, const FolderOptions& options = {});
FolderReport compareListedFolders(const PerSide<PlanFolder>& folders, const FolderOptions& options);

} // namespace plandiff
