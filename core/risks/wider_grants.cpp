// Compares what a plan's resources grant and deny before and after it.
#include "core/base/text.h"
#include "core/risks/finders.h"
#include "core/risks/grant.h"

#include <algorithm>
#include <deque>

namespace plandiff {
namespace {

// Comparing every changed grant with every other is quadratic. This allows two thousand rules of one firewall to change
// at once. Past it a changed grant is raised without a look at the others.
constexpr std::ptrdiff_t grantBudget = 30'000'000;

/// Grants that can cover each other.
struct GrantPool {
    std::vector<const Grant*> grants;
    std::unordered_set<std::uint64_t> hashes;
};

/// The values at a row's `key:`. Nothing if it has none, or they are not known yet.
std::optional<std::uint64_t> sharedKeyOf(ResourceReader& reader, const ClausePaths& paths, Moment moment) {
    std::optional<std::uint64_t> key;
    for (const ClausePath& path : paths) {
        for (const ReadPlace& place : reader.follow(reader.root(moment), path.keys)) {
            if (place.at(moment).isUnknown() && !place.isLeftToProvider) {
                return std::nullopt;
            }
            if (const std::string_view text = place.at(moment).value().text(); !text.empty()) {
                key = mixHash(key.value_or(0), hashText(lowerCased(text)));
            }
        }
    }
    return key;
}

Extent extentOf(const Grant& grant, Facet facet, const Excess& excess) {
    const auto found = grant.dimensions.find(static_cast<std::uint64_t>(facet));
    if (found == grant.dimensions.end()) {
        const bool hasPart = std::ranges::count(grant.row->parts, facet, &GrantRow::Part::facet) > 0;
        if (facet == Facet::On && !hasPart && grant.holderName && !grant.row->parts.empty() &&
            grant.row->noun.empty() && !grant.isOfTraffic()) {
            return {.values = {*grant.holderName}};
        }
        return {.isEverything = hasPart || (facet == Facet::Who && grant.isOfTraffic())};
    }
    Extent extent;
    for (const GrantTerm& term : found->second.terms()) {
        if (!term.source().value.exists()) {
            extent.isEverything = true;
        } else if (excess.terms.contains(&term)) {
            extent.values.push_back(term.source());
        }
    }
    std::ranges::transform(found->second.exceptions, std::back_inserter(extent.exceptions), &GrantTerm::source);
    return extent;
}

Risk riskOfExcess(const Grant& grant, const Excess& excess) {
    using enum Risk::Event;
    const auto isForAll = [&](Facet facet) {
        const auto found = grant.dimensions.find(static_cast<std::uint64_t>(facet));
        return found != grant.dimensions.end() &&
               std::ranges::any_of(found->second.terms(), [&](const GrantTerm& term) {
                   return term.isBroad() && excess.terms.contains(&term);
               });
    };
    Risk risk{.kind = RiskKind::Access,
              .event = grant.isDenial ? (grant.isOfTraffic() ? StopsRejecting : DropsDenial)
                                      : (grant.isOfTraffic() ? Admits : Grants),
              .path = grant.path,
              .isUndecided = excess.isUndecided,
              .noun = grant.row->noun,
              .name = grant.name,
              .who = extentOf(grant, Facet::Who, excess),
              .what = extentOf(grant, Facet::What, excess),
              .on = extentOf(grant, Facet::On, excess),
              .ports = extentOf(grant, Facet::Ports, excess),
              .limit = excess.limit};
    risk.isBroad = !grant.isDenial &&
                   (risk.who.isEverything || isForAll(Facet::Who) || (!grant.isOfTraffic() && isForAll(Facet::What)));
    return risk;
}

class GrantComparison {
public:
    void read(RiskSubject& subject) {
        const bool isGone = subject.action() == Action::Delete;
        for (const GrantRow& row : subject.reader.stakes().grants) {
            if (row.verb == GrantRow::Verb::VaultPolicy) {
                findWiderVaultPolicy(subject, row);
                continue;
            }
            read(subject, row, Moment::Before);
            if (!isGone || subject.leavesItsWhole) {
                read(subject, row, Moment::After);
            }
        }
    }

    void compare() {
        for (const Item& item : m_items) {
            // What is allowed after must have been allowed before, and what was denied before must be denied after.
            if (item.grant.isDenial != (item.moment == Moment::Before) || !counts(item)) {
                continue;
            }
            const Moment other = item.moment == Moment::Before ? Moment::After : Moment::Before;
            const auto poolAt = [&](std::uint64_t key) -> const GrantPool& {
                return poolOf(item, key, other, item.grant.isDenial);
            };
            if (std::ranges::any_of(item.keys,
                                    [&](std::uint64_t key) { return poolAt(key).hashes.contains(item.hash); })) {
                continue;
            }
            std::vector<const Grant*> others;
            for (const std::uint64_t key : m_budget >= 0 ? std::span(item.keys) : std::span<const std::uint64_t>()) {
                std::ranges::copy(poolAt(key).grants, std::back_inserter(others));
            }
            if (const std::optional<Excess> excess = excessOf(item.grant, others, m_budget)) {
                item.subject->risks.push_back(riskOfExcess(item.grant, *excess));
            }
        }
    }

private:
    struct Item {
        RiskSubject* subject;
        Moment moment;
        Grant grant;
        std::uint64_t hash;
        std::vector<std::uint64_t> keys; ///< of its pools: its own resource's first

        std::uint64_t ownKey() const { return keys.front(); }
    };

    void read(RiskSubject& subject, const GrantRow& row, Moment moment) {
        std::vector<Grant> grants = readGrants(subject.reader, row, moment);
        std::vector<std::uint64_t> keys{std::hash<const void*>()(&subject)};
        for (const ClausePaths* paths : {&row.key, &row.otherKey}) {
            if (const auto key = grants.empty() ? std::nullopt : sharedKeyOf(subject.reader, *paths, moment)) {
                keys.push_back(*key);
            }
        }
        for (Grant& grant : grants) {
            if (subject.followsItsWhole) {
                grant.holder.clear();
            }
            const std::uint64_t hash = grant.hash();
            const Item& item = m_items.emplace_back(Item{&subject, moment, std::move(grant), hash, keys});
            for (const std::uint64_t key : keys) {
                GrantPool& pool = poolOf(item, key, moment, item.grant.isDenial);
                pool.grants.push_back(&item.grant);
                pool.hashes.insert(hash);
            }
        }
    }

    GrantPool& poolOf(const Item& item, std::uint64_t key, Moment moment, bool isDenial) {
        const std::uint64_t kind =
            (item.grant.isOfTraffic() ? 4U : 0U) | (isDenial ? 2U : 0U) | (moment == Moment::After ? 1U : 0U);
        return m_pools[mixHash(mixHash(key, hashText(item.grant.row->family)), kind)];
    }

    bool counts(const Item& item) {
        const RiskSubject& subject = *item.subject;
        if (subject.action() != Action::Delete) {
            return subject.action() != Action::Create || item.grant.row->countsWhenNew;
        }
        // Denials that go with what they protect, or with the grants that they cut down, open nothing.
        const Stakes& stakes = subject.reader.stakes();
        return stakes.whole ? subject.leavesItsWhole
                            : stakes.data.empty() && poolOf(item, item.ownKey(), Moment::Before, false).grants.empty();
    }

    std::deque<Item> m_items;
    std::unordered_map<std::uint64_t, GrantPool> m_pools;
    std::ptrdiff_t m_budget = grantBudget;
};

} // namespace

void findWiderGrants(std::span<RiskSubject> subjects) {
    GrantComparison comparison;
    for (RiskSubject& subject : subjects) {
        comparison.read(subject);
    }
    comparison.compare();
}

} // namespace plandiff
