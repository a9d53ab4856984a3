// Why `show -json` failed, and what to do. The tool's own words are never passed on: they can quote the
// configuration.
#pragma once

#include "core/base/error.h"

#include <string_view>

namespace plandiff {

struct ShowFailure {
    Error error;
    bool otherToolMayRead = false;
};

ShowFailure explainShowFailure(const std::string& file, std::string_view tool, std::string_view folder,
                               std::string_view errors);

Error encryptedPlan(const std::string& file);

} // namespace plandiff
