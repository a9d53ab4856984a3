// Two folders of plans, compared unit by unit. It holds no plan, so its size follows the differences.
#pragma once

#include "core/review/report.h"

#include <map>

namespace plandiff {

class SecretPool;

enum class UnitKind : std::uint8_t { Pair, LeftOnly, RightOnly, Unreadable };

struct Unit {
    std::string name; ///< its path within each folder
    UnitKind kind = UnitKind::Pair;
    std::string problem; ///< why it is unreadable
    /// A report of one plan, where it is on one side only. It has rows only if there is something to show.
    Report report;
    std::size_t existing = 0; ///< how many resources the state of a unit on one side holds

    std::size_t callouts() const { return report.overview.callouts.size(); }
    std::size_t newlyDestroyed() const {
        return kind == UnitKind::LeftOnly ? 0 : report.overview.onlyDestroyedBy.right;
    }
    /// The verdict, "left-only", "right-only" or "unreadable".
    std::string_view status() const;
    /// Nothing about it needs a look.
    bool isQuiet() const;
    ActionCounts actionsOn(Side side) const;
};

struct FolderReport {
    PerSide<std::string> names;
    std::vector<Unit> units; ///< worst first
    std::size_t otherFiles = 0;
    std::vector<std::string> otherNames; ///< their paths, printable, once for both folders
    Notes notices;
    std::shared_ptr<const SecretPool> secrets; ///< of all units

    /// The worst of all units; nothing if one is unreadable and no other differs.
    std::optional<Verdict> verdict() const;
};

void sortWorstFirst(std::vector<Unit>& units);

/// With no rows: how the units stand, the notices and each folder's action counts.
Report summaryOf(const FolderReport& folders);

} // namespace plandiff
