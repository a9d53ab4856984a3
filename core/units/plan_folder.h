// Finds the plans in a folder, by their content and at any depth.
#pragma once

#include "core/base/error.h"
#include "core/fingerprint/normalized_plan.h"

#include <set>

namespace plandiff {

inline constexpr std::size_t mostUnits = 10'000;

struct PlanFolder {
    /// Paths within the folder, with `/` between their parts.
    std::set<std::string> candidates; ///< the files that begin as a plan might
    std::set<std::string> others;
};

/// False for a dot-folder, and for a link.
bool isEntered(const std::filesystem::path& folder);

/// A saved plan is left out if its JSON is beside it. Throws Error.
PlanFolder listPlanFolder(const std::filesystem::path& folder, const Job& job);

/// A file of such a folder. With neither a plan nor an error, it is some other file.
struct FolderFile {
    PlanPtr plan;
    std::optional<Error> error;
    std::size_t bytes = 0;
};

using PlanLoader = std::function<PlanPtr(const Source&, const Job&)>;

/// If `mustBePlan`, any other file is an error too.
FolderFile loadFolderFile(const std::filesystem::path& path, const PlanLoader& load, bool mustBePlan, const Job& job);

Error holdsNoPlan(const std::filesystem::path& folder);

} // namespace plandiff
