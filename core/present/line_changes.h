// The line diffs of a value that is text of several lines.
#pragma once

#include "core/present/cells.h"

namespace plandiff {

struct LineChange {
    enum class Of : std::uint8_t {
        Outcome,    ///< what each plan ends with
        Start,      ///< what each starts from
        WithinPlan, ///< only one plan has the text, so its before and after
    };

    Of of = Of::Outcome;
    std::vector<LinePair> lines;
    bool coarse = false;
    /// "line endings", "indentation": what differs on so many lines that it would bury an edit, and so is not shown.
    std::vector<std::string> setAside;
};

/// Every line of a string, masked and printable. None unless it is visible text of several lines.
std::vector<std::string> maskedLines(const PlanValue& item, const Secrecy& secrecy, const Masker& masker);

/// None unless the plans differ in visible text of several lines. Two if they differ both before and after, each in
/// its own way.
std::vector<LineChange> lineChanges(const CellSource& source, const Secrecy& secrecy, const Masker& masker);

} // namespace plandiff
