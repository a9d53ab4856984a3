// Most values stand in a plan several times over, byte for byte, and in the other plan too. Each is searched once.
#pragma once

#include "core/plan/copies.h"

#include <span>
#include <unordered_map>

namespace plandiff {

class DistinctValues {
public:
    DistinctValues() = default;
    explicit DistinctValues(const std::vector<ResourceCopy>& copies);

    /// The copies that fall to plan `own`. What several plans hold is dealt out, so that each thread gets as much.
    static std::vector<ResourceCopy> shareOf(std::span<const DistinctValues> plans, std::size_t own);

private:
    bool startsWith(const ResourceCopy& copy) const;

    struct Positions {
        std::size_t first;
        std::size_t last;
    };

    std::vector<ResourceCopy> m_copies;
    std::unordered_map<std::string_view, Positions> m_byAddress;
};

} // namespace plandiff
