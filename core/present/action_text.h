// What a plan does to a resource or an output, in words.
#pragma once

#include "core/present/row.h"
#include "core/secrets/masker.h"

namespace plandiff {

struct ActionText {
    PerSide<Cell> cells;
    std::string note; ///< "was update, now replace, because ami changed"
};

/// `entries` are entries of `resource_changes` or the like, and `changes` their `change`. An output has no entry.
ActionText describeActions(const ValuePair& entries, const ValuePair& changes, const Masker& masker);

/// Printable, and masked.
std::vector<std::string> replacePaths(json::Value entry, const Masker& masker);

} // namespace plandiff
