// The way from a root cause to one row.
#pragma once

#include "core/review/report.h"

#include <span>

namespace plandiff {

struct WhyStep {
    std::string title;
    std::string detail;
    std::string rowId; ///< empty if it has no row
    bool isRoot = false;
};

/// The resources that a row of "Why" accounts for. None unless it tells of a root.
std::span<const std::string> addressesCausedBy(const Row& row);
/// Whether the row is a cause that leads to a destroy or a deferred read.
bool startsChain(const Row& row);

/// The roots first, and `row` last. None for a row that is no difference.
std::vector<WhyStep> whySteps(const Report& report, const Row& row);

} // namespace plandiff
