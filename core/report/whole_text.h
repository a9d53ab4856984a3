// A resource or a value in full, as each plan would print it, line against line. Masked and printable, like a row.
#pragma once

#include "core/review/row.h"

namespace plandiff {

struct TextLine {
    /// Each starts with its plan's own sign: `+`, `-`, `~` or a space.
    PerSide<std::optional<MarkedText>> sides;
    bool differs = false; ///< between the plans, and not within one
    std::string label;    ///< the `name` of the row of that value
};

struct WholeText {
    PerSide<std::string> titles;
    std::vector<TextLine> lines;
};

/// All of the resource, output or the like that `row` is or lies in. No lines if the row has no source.
WholeText wholeText(const Row& row);
/// The values of a row with nothing cut. Text that only one plan has is headed before and after.
WholeText valueText(const Row& row);

} // namespace plandiff
