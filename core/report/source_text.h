// A configuration file of two saved plans, line against line. It has no comments, and a literal shows only where the
// review shows that text anyway.
#pragma once

#include "core/review/report.h"

namespace plandiff {

struct SourceText {
    std::string file; ///< empty if no saved plan has what was asked for
    std::vector<LinePair> lines;
    std::vector<bool> isAskedFor; ///< for each of the lines
};

/// What to show for a row: the line that was edited, as in `main.tf:12`, or else the address of its block.
std::string sourcePlaceOf(const Row& row);

/// The whole file that holds `place`.
SourceText sourceText(const Report& report, std::string_view place);

} // namespace plandiff
