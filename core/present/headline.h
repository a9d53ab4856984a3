// The sentences at the top of a report.
#pragma once

#include "core/present/report_contents.h"

namespace plandiff {

/// More of what both plans destroy would not fit on their line, and get rows.
inline constexpr std::size_t mostDestroyedNamed = 3;

/// "2 updates, 1 replacement, 31 untouched".
std::string actionsInWords(const ActionCounts& counts);

/// Whether the plans would do the same in a sentence, and the callouts in another.
std::string headline(const Comparison& comparison, const Overview& overview, const std::vector<CalloutItem>& callouts,
                     std::size_t expected);
Answers answers(const Comparison& comparison, const Overview& overview);
/// For a comparison of one plan with nothing.
std::string headlineOfOnePlan(const Comparison& comparison, const std::vector<CalloutItem>& callouts);

} // namespace plandiff
