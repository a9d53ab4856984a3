// Differences between two texts: by line, and within a line.
#pragma once

#include "core/base/per_side.h"
#include "core/base/text.h"

#include <optional>

namespace plandiff {

/// What lies between the common start and the common end, widened to whole words. A span is empty on the side
/// where nothing was added.
PerSide<Span> changedSpan(std::string_view left, std::string_view right);

/// Every stretch that differs, by words. Stretches with only a few bytes between them are one.
PerSide<std::vector<Span>> changedSpans(std::string_view left, std::string_view right);

struct AlignedLine {
    PerSide<std::optional<std::size_t>> indexes;
    bool changed = false;
    std::size_t skipped = 0; ///< if not 0, this stands for that many equal lines
};

struct LineDiff {
    std::vector<AlignedLine> lines;
    bool coarse = false; ///< too many edits: lines in the middle were not matched
};

/// The changed lines, with a little context.
LineDiff diffLines(const PerSide<std::vector<std::string_view>>& lines);

} // namespace plandiff
