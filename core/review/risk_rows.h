// The group "At stake".
#pragma once

#include "core/review/analysis.h"

namespace plandiff {

/// Also fills `report.risks`, raises the rows of `report.review` that a risk is about, and notes on them what cannot be
/// judged until apply.
Row riskGroup(const Analysis& analysis, Report& report);

/// The same group for a folder, from the rows of its units' groups, each with its `unit`.
Row riskGroupOfUnits(Rows rows);

} // namespace plandiff
