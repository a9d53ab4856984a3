// What a plan does to a resource or an output, in words.
#pragma once

#include "core/present/row.h"
#include "core/secrets/masker.h"

namespace plandiff {

struct ActionText {
    PerSide<Cell> cells;
    std::string note; ///< "was update, now replace, because ami changed"
};

/// An output has changes and no entries.
ActionText describeActions(const PerSide<const ResourceChange*>& entries, const PerSide<Change>& changes,
                           const Masker& masker);

/// Printable, and masked.
std::vector<std::string> replacePaths(const ResourceChange& entry, const Masker& masker);

} // namespace plandiff
