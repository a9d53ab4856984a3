// Two folders of plans, compared unit by unit. It holds no plan, so its size follows the differences.
#pragma once

#include "core/present/report_contents.h"

#include <map>

namespace plandiff {

class SecretPool;

enum class UnitKind : std::uint8_t { Pair, LeftOnly, RightOnly, Unreadable };

/// A row that several units can have in common.
struct Repeatable {
    std::string key;   ///< equal where the rows say the same; never shown
    std::string label; ///< whole
};

struct Unit {
    std::string name; ///< its path within each folder
    UnitKind kind = UnitKind::Pair;
    std::string problem; ///< why it is unreadable
    /// A report of one plan, where it is on one side only. It has rows only if there is something to show.
    Report report;
    std::size_t callouts = 0;
    std::size_t newlyDestroyed = 0;
    std::size_t existing = 0;                      ///< how many resources the state of a unit on one side holds
    std::map<std::string, Repeatable> repeatables; ///< by row id

    /// The verdict, "left-only", "right-only" or "unreadable".
    std::string_view status() const;
    /// Nothing about it needs a look.
    bool isQuiet() const;
    ActionCounts actionsOn(Side side) const;
    /// What the overview says of it.
    std::string inWords() const;
    /// For a row whose cells give the actions of each side.
    std::string inFewWords() const;
};

struct FolderReport {
    PerSide<std::string> names;
    std::vector<Unit> units; ///< worst first
    std::size_t otherFiles = 0;
    std::vector<std::string> otherNames; ///< their paths, printable, once for both folders
    std::vector<std::string> notices;
    std::shared_ptr<const SecretPool> secrets; ///< of all units

    /// The worst of all units; nothing if one is unreadable and no other differs.
    std::optional<Verdict> verdict() const;
    std::string headline() const;
};

void sortWorstFirst(std::vector<Unit>& units);

/// With no rows: the headline, the notices and each folder's action counts.
Report summaryOf(const FolderReport& folders);

} // namespace plandiff
