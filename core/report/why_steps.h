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

/// Of `roots`, which are all that account for a resource, the only one that accounts for the values below this row of
/// it. Null if there may be several.
const Row* soleCauseOf(const Row& resource, std::span<const Row* const> roots);
/// Whether the row tells of that variable, such as `var.size`.
bool isCauseNamed(const Row& root, std::string_view variable);

/// The roots first, and `row` last. None for a row that is no difference.
std::vector<WhyStep> whySteps(const Report& report, const Row& row);

} // namespace plandiff
