// Tells the plans among a folder's files from the rest: by content, and by name only where the content is no plan.
#pragma once

#include "core/units/folder_files.h"

namespace plandiff {

enum class FileKind : std::uint8_t {
    JsonPlan, ///< or an encrypted plan, which is JSON too
    SavedPlan,
    Archive,    ///< any other zip
    BrokenPlan, ///< or a packed file that cannot be shown to hold none
    Empty,      ///< and named as JSON or as a plan, as a job that failed leaves it
    Other
};

/// Most files need only their first bytes read. A `JsonPlan` can still turn out to be broken.
FileKind kindOf(const std::string& name, const FolderFile& file, const Job& job);

/// `tfplan`, `prod.tfplan.json`, `plan.txt`.
bool isNamedLikePlan(const std::string& name);

/// Whether a file that is no plan is just something that came with one of `plans`, which lie in its folder. So is
/// `plan.txt` beside `tfplan.json`, but not `prod.tfplan.json` beside `dev.tfplan.json`.
bool comesWithAPlan(const std::string& name, const std::vector<std::string>& plans);

/// Throws Error if writing to `target` would replace a plan.
void refuseToReplacePlan(const std::filesystem::path& target);

} // namespace plandiff
