// The edits between the configuration files of two saved plans, and the resources that each can reach.
#pragma once

#include "core/plan/plan.h"
#include "core/plan/references.h"

#include <optional>
#include <set>

namespace plandiff {

/// An argument of a resource block, whose address has no keys.
struct BlockArgument {
    std::string block;
    std::string name;

    auto operator<=>(const BlockArgument&) const = default;
};

/// The block that declares the instance at `address`.
std::string blockAddressOf(std::string_view address);

struct SourceEdit {
    /// All of one name in one block. For a block that only one plan has, its first line. Neither side has one if only
    /// the comments or the layout of a file differ.
    PerSide<std::optional<SourceItem>> items;
    std::string path;
    std::size_t line = 0; ///< of the first difference, in the right plan if that has the item
    std::set<BlockArgument> feeds;

    bool isLayout() const { return line == 0; }
    /// `local.log_level`, `aws_vpc.main lifecycle.ignore_changes`.
    std::string name() const;
};

struct SourceEdits {
    std::vector<SourceEdit> edits;
    /// All that is edited, in each plan's graph. A block that one plan lacks is one edit, and here all of its parts.
    PerSide<std::vector<const Symbol*>> edited;
};

/// Both are saved plans. The result borrows from them.
SourceEdits compareSources(const PlanPair& plans);

} // namespace plandiff
