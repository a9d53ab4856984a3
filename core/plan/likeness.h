// How alike two elements of an array are.
#pragma once

#include "core/plan/plan_value.h"

#include <optional>

namespace plandiff {

/// The member that names an element, such as `name = "web"`. Never `id`, which a provider computes.
struct Identity {
    std::string_view key;
    json::Value value;

    std::uint64_t hash() const;
};

std::optional<Identity> identityOf(const PlanValue& element);

/// The known, non-empty scalars of an element, each with its place.
class Features {
public:
    explicit Features(const PlanValue& element);

    /// From 0, too unlike to pair, to 1.
    double likeness(const Features& other) const;
    std::size_t size() const { return m_hashes.size(); }
    /// Sorted.
    const std::vector<std::uint64_t>& hashes() const { return m_hashes; }

private:
    std::vector<std::uint64_t> m_hashes;
    std::optional<std::uint64_t> m_identity;
};

} // namespace plandiff
