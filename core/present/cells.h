// The two cells of an attribute's row, and its line diff.
#pragma once

#include "core/compare/finding.h"
#include "core/present/row.h"
#include "core/present/value_text.h"

namespace plandiff {

struct CellSource {
    FourValues values;
    PerSide<Phases> phases;
    bool expression = false;
};

PerSide<Cell> makeCells(const CellSource& source, const Secrecy& secrecy, ValueText& text);

struct TextChange {
    std::vector<LinePair> lines;
    bool ofBefore = false;   ///< the plans agree on the outcome, so this compares what they start from
    bool withinPlan = false; ///< only one plan has the text, so this compares its before and after
    bool coarse = false;
};

/// No lines unless the plans differ in visible text of several lines.
TextChange makeTextChange(const CellSource& source, const Secrecy& secrecy, const Masker& masker);

/// At most about `most` bytes of printable text, keeping the start of `focus` in view.
MarkedText excerpt(std::string_view text, Span focus, std::size_t most);

} // namespace plandiff
