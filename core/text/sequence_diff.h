// A longest common subsequence, by Myers's algorithm, within a budget.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace plandiff {

struct Match {
    std::size_t first = 0;
    std::size_t second = 0;
};

struct CommonSubsequence {
    std::vector<Match> matches; ///< rising in both
    bool complete = true;       ///< if not, it holds only the common start and end
};

CommonSubsequence commonSubsequence(std::span<const std::uint64_t> first, std::span<const std::uint64_t> second);

} // namespace plandiff
