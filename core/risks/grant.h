// A grant or a denial in one form, whatever the provider: a policy's statement, a firewall's rule, a role's binding.
// It holds for every combination of one term from each of its dimensions.
#pragma once

#include "core/risks/grant_term.h"
#include "core/risks/resource_reader.h"

#include <map>
#include <unordered_set>

namespace plandiff {

class GrantDimension {
public:
    explicit GrantDimension(Facet own, Path where = {}) : facet(own), path(std::move(where)) {}

    void add(GrantTerm term);
    const std::vector<GrantTerm>& terms() const { return m_terms; }
    /// Whether it holds all of `term` that the exceptions of `narrow`, which has the term, leave. `budget` is counted
    /// down by the comparisons that are made.
    Answer covers(const GrantTerm& term, const GrantDimension& narrow, std::ptrdiff_t& budget) const;

    Facet facet;
    Path path;
    std::vector<GrantTerm> exceptions;

private:
    std::vector<GrantTerm> m_terms;
    std::unordered_set<std::uint64_t> m_hashes;
    std::vector<std::size_t> m_wideTerms; ///< those that cover more than themselves
};

struct Grant {
    const GrantRow* row = nullptr;
    bool isDenial = false;
    /// An unknown value decides whether it holds at all, or the whole of it is unknown.
    bool isUncertain = false;
    Path path;
    std::optional<RiskValue> name;
    /// By facet, and a limit by a hash of its name. A dimension that is missing holds everything.
    std::map<std::uint64_t, GrantDimension> dimensions;
    std::map<std::string, std::uint64_t> holder; ///< by attribute
    std::optional<RiskValue> holderName;

    bool isOfTraffic() const;
    /// Equal for grants that say the same, in any order.
    std::uint64_t hash() const;
};

/// What the row gives and denies on one side of the change. A deleted resource has only what its absence gives.
std::vector<Grant> readGrants(ResourceReader& reader, const GrantRow& row, Moment moment);
/// Those of the policy document at `place`.
std::vector<Grant> readAwsPolicy(ResourceReader& reader, const ReadPlace& place, Moment moment);

/// The part of a grant that others do not cover.
struct Excess {
    bool isUndecided = false;
    std::unordered_set<const GrantTerm*> terms;
    std::optional<Path> limit; ///< if it is covered but for that limit
};

/// Nothing if `others` cover all of `grant` between them. Once `budget` is used up they cover nothing more.
std::optional<Excess> excessOf(const Grant& grant, std::span<const Grant* const> others, std::ptrdiff_t& budget);

} // namespace plandiff
