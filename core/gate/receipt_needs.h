// What it takes to check a receipt, so that a person can be asked for just that.
#pragma once

#include "core/input/source.h"

#include <optional>

namespace plandiff {

struct ReceiptNeeds {
    std::string source; ///< the revision that it names; nothing has shown yet that it is authentic
    bool key = false;
    bool rules = false;
    bool isOfFolder = false;
};

/// Nothing unless it claims to be a receipt, for a plan or for a folder.
std::optional<ReceiptNeeds> needsOfReceipt(const Source& source);

} // namespace plandiff
