// Literals in a resource's arguments that reach no planned value: write-only arguments and the values of
// dropped keys. Nothing marks them, so any of them could be a secret.
#pragma once

#include "core/plan/plan.h"

#include <span>

namespace plandiff {

struct UnplannedLiteral {
    const Block* block = nullptr;
    std::uint64_t place = 0; ///< among the block's arguments
    json::Value literal;
    /// The plan holds nothing at its place. Otherwise the provider rewrote it, or the block has no instance.
    bool vanished = false;
};

/// A literal that any of `plans` plans at the same place is an ordinary value, as is an element that flips.
std::vector<UnplannedLiteral> findUnplannedLiterals(const Plan& plan, std::span<const Plan* const> plans);

} // namespace plandiff
