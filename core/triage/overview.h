// The three answers at the top of a report: would the plans do the same, what changed between them, and what would
// both do.
#pragma once

#include "core/compare/comparison.h"

namespace plandiff {

struct ProviderChange {
    std::string_view key;
    PerSide<std::string_view> constraints;
};

struct Overview {
    enum class Edits : std::uint8_t { Same, NothingNew, Differ };

    Edits edits = Edits::Differ;
    /// What became of the left plan's changes to resources, if the right does nothing new.
    std::size_t done = 0;
    std::size_t dropped = 0;
    std::size_t remaining = 0;

    bool codeDiffers = false;
    bool seesCode = false; ///< both plans hold their configuration
    bool toolDiffers = false;
    bool dataDiffers = false; ///< what a data source read
    bool driftDiffers = false;
    std::vector<std::string> variables;
    std::vector<ProviderChange> providers;

    /// Of the resources for which both plans have the same action.
    ActionCounts both;
    std::size_t movedByBoth = 0;
    std::size_t importedByBoth = 0;
    std::size_t invokedByBoth = 0;
    std::vector<const ResourceChange*> destroyedByBoth; ///< as the right plan has them
};

/// `excused` are the plans under the rules, or else the plans again.
Overview overviewOf(const PlanPair& plans, const PlanPair& excused, const Comparison& comparison);

/// Whether the other plan finds the resource or output as `side`'s plan would leave it, and has nothing left to do.
bool isDone(const Finding& finding, Side side);

} // namespace plandiff
