// The way from a root cause to one row.
#pragma once

#include "core/review/report.h"

namespace plandiff {

struct WhyStep {
    std::string title;
    std::string detail;
    std::string rowId; ///< empty if it has no row
};

/// The root first, and `row` last. None for a row that is no difference.
std::vector<WhyStep> whySteps(const Report& report, const Row& row);

} // namespace plandiff
