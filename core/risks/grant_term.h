// One value in a grant, such as an action, a role, a range of addresses or of ports, and whether it covers another.
#pragma once

#include "core/knowledge/stakes.h"
#include "core/risks/risk.h"

#include <array>

namespace plandiff {

/// Of IPv4 addresses, IPv6 addresses or ports. Each end is a big-endian number.
struct NumberRange {
    using Number = std::array<std::uint8_t, 16>;
    enum class Of : std::uint8_t { Ports, Ipv4, Ipv6 };

    Of of = Of::Ports;
    Number first{};
    Number last{};
};

/// `10.0.0.0/8`, `::1`, or two addresses with a hyphen between.
std::optional<NumberRange> addressRangeIn(std::string_view text);

struct TermStyle {
    Facet facet = Facet::Who;
    bool isScope = false;
    bool hasWildcards = true;
};

class GrantTerm {
public:
    /// The term that stands for everything.
    GrantTerm();
    GrantTerm(RiskValue source, TermStyle style, std::span<const Inclusion> inclusions);

    /// It has no value if the term stands for everything.
    const RiskValue& source() const { return m_source; }
    bool isUnknown() const { return m_source.value.holdsUnknown() || m_source.upTo.isUnknown(); }
    bool isEverything() const;
    /// It stands for everything, or for the whole internet.
    bool isBroad() const;
    /// It covers only a term with its own hash.
    bool isPlain() const { return m_patterns.empty() && !m_range && !m_source.value.isContainer() && !isUnknown(); }
    std::uint64_t hash() const { return m_hash; }

    /// Neither may be unknown, unless this one is everything.
    bool covers(const GrantTerm& other) const;
    /// True where that is in doubt.
    bool overlaps(const GrantTerm& other) const;

private:
    RiskValue m_source;
    std::string m_text;
    bool m_isPattern = false;
    std::vector<std::string> m_patterns; ///< for the texts that it covers
    std::optional<NumberRange> m_range;
    std::vector<std::uint64_t> m_demands; ///< of a selector, sorted: the more it has, the less it selects
    std::uint64_t m_hash = 0;
};

} // namespace plandiff
