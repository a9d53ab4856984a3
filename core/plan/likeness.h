// How alike two elements of an array are.
#pragma once

#include "core/knowledge/knowledge.h"
#include "core/plan/plan_value.h"

#include <optional>

namespace plandiff {

/// The member that names an element, such as `name = "web"`. Never `id`, which a provider computes.
struct Identity {
    std::string_view key; ///< of the element's own member, where the name lies deeper: `metadata` for metadata.name
    json::Value value;    ///< a scalar or a list of them

    std::uint64_t hash() const;
};

/// By the first of the place's naming paths at which the element has a value.
std::optional<Identity> identityOf(const PlanValue& element, const KnownPlace& place = KnownPlace::ofAnyValue());

/// The known, non-empty scalars of an element, each with its place.
class Features {
public:
    explicit Features(const PlanValue& element, const KnownPlace& known = KnownPlace::ofAnyValue());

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
