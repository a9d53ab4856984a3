// The edits between the configuration files of two saved plans, and the resources that each can reach.
#pragma once

#include "core/base/per_side.h"
#include "core/hcl/outline.h"
#include "core/plan/saved_facts.h"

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

    /// `local.log_level`, `aws_vpc.main lifecycle.ignore_changes`.
    std::string name() const;
};

struct SourceEdits {
    std::vector<SourceEdit> edits;
    /// The arguments that follow from the sources and the variables alone.
    std::set<BlockArgument> selfContained;
};

SourceEdits compareSources(const PerSide<const SavedFacts*>& facts);

} // namespace plandiff
