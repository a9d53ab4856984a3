// The line diffs of a value that is text of several lines.
#pragma once

#include "core/review/row_source.h"
#include "core/text/text_diff.h"

namespace plandiff {

struct LineChange {
    LinesOf of = LinesOf::Ends;
    std::vector<LinePair> lines;
    bool coarse = false;
    /// What differs on so many lines that it would bury an edit, and so is not shown.
    std::vector<Respelling> setAside;
};

// With no masker, nothing is hidden.

/// Every line of a string, masked and printable. None unless it is visible text of several lines.
std::vector<std::string> maskedLines(const PlanValue& item, const Secrecy& secrecy, const Masker* masker);

/// What the plans end with, then what they start from if that differs in another way, and then what the right plan
/// edits that neither of those shows. None unless the values are visible text of several lines.
std::vector<LineChange> lineChanges(const RowSource& source, const Masker* masker);

/// `texts` are masked and printable, and `numbers` count from 1. Marks every stretch that differs.
LinePair makeLinePair(const AlignedLine& aligned, const PerSide<std::string>& texts,
                      const PerSide<std::size_t>& numbers);

} // namespace plandiff
