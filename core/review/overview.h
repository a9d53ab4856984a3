// The answers at the top of a report: would the plans do the same, what changed between them, and what would both do.
// It holds no value, and borrows nothing.
#pragma once

#include "core/callouts/callout.h"
#include "core/compare/comparison.h"

#include <map>

namespace plandiff {

struct Causes;

/// Of a unit of two folders, the worst first.
enum class Standing : std::uint8_t {
    Unreadable,
    Destroys,
    LeftOnly,
    ChangesDiffer,
    RightOnly,
    ContextDiffers,
    HasCallouts,
    Expected,
    Same
};

/// What some resources have done to them.
struct Work {
    ActionCounts actions;
    std::size_t moves = 0;
    std::size_t imports = 0;
    std::size_t invocations = 0;
};

/// Its strings are printable.
struct Overview {
    enum class Edits : std::uint8_t { Same, NothingNew, Differ };

    Edits edits = Edits::Differ;
    Relation relation;
    PerSide<bool> errored;
    bool isPartlyCompared = false; ///< a saved plan that is read directly, against JSON
    bool savedAltersEdits = false; ///< see SavedDifferences::altersEdits

    /// The planned changes that differ; of one plan, all of them.
    std::map<Topic, std::size_t> planned;
    std::size_t moved = 0;
    PerSide<std::size_t> onlyDestroyedBy;
    std::size_t reorderedLists = 0;
    std::size_t failedChecks = 0;                       ///< of one plan
    std::vector<std::pair<CalloutKind, bool>> callouts; ///< each with whether it is certain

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
    std::vector<std::string> providers; ///< whose version differs
    std::vector<std::string> settings;  ///< of saved plans: the workspace, the backend

    /// What is the same in both plans; of one plan, all that it does.
    Work both;
    std::vector<std::string> destroyedByBoth;

    /// Of two folders.
    std::map<Standing, std::size_t> units;
};

/// `excused` are the plans under the rules, or else the plans again.
Overview overviewOf(const PlanPair& plans, const PlanPair& excused, const Comparison& comparison,
                    const CalloutList& callouts, const Causes& causes);
/// `comparison` is of that plan with nothing.
Overview overviewOfOnePlan(const Plan& plan, const Comparison& comparison, const CalloutList& callouts);

/// Whether the other plan finds the resource or output as `side`'s plan would leave it, and has nothing left to do.
bool isDone(const Finding& finding, Side side, const Causes& causes);

} // namespace plandiff
