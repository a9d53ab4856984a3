// One receipt for a folder of plans.
#pragma once

#include "core/gate/approval.h"
#include "core/units/plan_folder.h"

namespace plandiff {

struct FolderApproval : Approval {
    std::size_t units = 0;
    std::vector<std::string> incomplete; ///< the units whose plans cover only part of their configuration
    std::vector<std::string> passedOver; ///< the files that are no plans, printable
};

/// `folder` may be a zip. Both throw Error if there is no plan or one is unreadable, and as they do for one plan.
FolderApproval approveFolder(const std::filesystem::path& folder, const PlanLoader& load, const GateTerms& terms);
/// The result has no receipt.
FolderApproval verifyFolder(const std::filesystem::path& folder, const PlanLoader& load, const Source& receipt,
                            const GateTerms& terms);

} // namespace plandiff
