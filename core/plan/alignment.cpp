#include "core/plan/alignment.h"

#include "core/base/text.h"
#include "core/plan/likeness.h"
#include "core/text/sequence_diff.h"

#include <algorithm>
#include <array>
#include <span>
#include <tuple>
#include <unordered_map>

namespace plandiff {
namespace {

// Scoring every leftover against every other is quadratic. These allow a thousand edited elements of ten scalars
// each, in about a tenth of a second.
constexpr std::size_t likenessBudget = 20'000'000;
constexpr std::size_t mostCandidates = 1'000'000;

/// Equal for equal items.
std::vector<std::uint64_t> hashesOf(std::span<const PlanValue> items, std::span<const PlanValue> first,
                                    std::span<const PlanValue> second) {
    constexpr std::size_t few = 8; // comparing these is faster than hashing them, which reads every node below
    std::vector<std::uint64_t> hashes(items.size());
    std::ranges::transform(items, hashes.begin(), [&](const PlanValue& item) {
        if (first.size() + second.size() > few) {
            return item.hash();
        }
        return static_cast<std::uint64_t>(
            std::ranges::find_if(first, [&](const PlanValue& other) { return sameValue(item, other); }) -
            first.begin());
    });
    return hashes;
}

/// `LOG_LEVEL` for the string `LOG_LEVEL=info`. Empty for any other value.
std::string_view assignedName(const PlanValue& item) {
    const std::string_view text = item.value().text();
    const std::string_view name(text.begin(), std::ranges::find_if_not(text, [](char c) {
                                    return isAlphanumeric(c) || c == '_' || c == '.' || c == '-';
                                }));
    const std::string_view rest = text.substr(name.size());
    return rest.starts_with('=') && !isOneOf(rest, {"=", "=="}) ? name : ""; // base64 ends so
}

class Aligner {
public:
    Aligner(std::span<const PlanValue> first, std::span<const PlanValue> second)
        : m_first(first), m_second(second), m_firstTaken(first.size()), m_secondTaken(second.size()) {}

    /// True if some equal elements are out of order.
    bool cancelEqual() {
        const std::vector<std::uint64_t> first = hashesOf(m_first, m_first, m_second);
        const std::vector<std::uint64_t> second = hashesOf(m_second, m_first, m_second);
        const auto pairIfEqual = [&](std::size_t a, std::size_t b) {
            if (sameValue(m_first[a], m_second[b])) {
                pair(a, b, true);
            }
        };
        for (const Match& match : commonSubsequence(first, second).matches) {
            pairIfEqual(match.first, match.second);
        }
        std::unordered_map<std::uint64_t, std::vector<std::size_t>> waiting;
        const std::vector<std::size_t> open = untaken(m_firstTaken);
        std::for_each(open.rbegin(), open.rend(), [&](std::size_t a) { waiting[first[a]].push_back(a); });
        for (const std::size_t b : untaken(m_secondTaken)) {
            if (const auto found = waiting.find(second[b]); found != waiting.end() && !found->second.empty()) {
                pairIfEqual(found->second.back(), b);
                found->second.pop_back();
            }
        }
        std::ranges::sort(m_result.pairs, {}, &ElementPair::second);
        return !std::ranges::is_sorted(m_result.pairs, {}, &ElementPair::first);
    }

    void pairByIdentity(const KnownPlace& place) {
        std::unordered_map<std::uint64_t, std::array<std::vector<std::size_t>, 2>> named;
        const auto index = [&](std::span<const PlanValue> items, const std::vector<bool>& taken, std::size_t which) {
            for (const std::size_t i : untaken(taken)) {
                if (const std::optional<Identity> identity = identityOf(items[i], place)) {
                    named[identity->hash()].at(which).push_back(i);
                } else if (const std::string_view name = assignedName(items[i]); !name.empty()) {
                    named[hashText(name)].at(which).push_back(i);
                }
            }
        };
        index(m_first, m_firstTaken, 0);
        index(m_second, m_secondTaken, 1);
        for (const auto& [name, holders] : named) {
            if (holders[0].size() == 1 && holders[1].size() == 1) {
                pair(holders[0].front(), holders[1].front(), false);
            }
        }
    }

    void pairByLikeness(const KnownPlace& place) {
        constexpr std::size_t fewPairs = 4096;
        // Among many, first try only those that share something which few others have, such as an address range.
        for (const std::size_t mostHolders : {std::size_t{1}, std::size_t{32}, SIZE_MAX}) {
            const Leftovers first(m_first, m_firstTaken, place);
            const Leftovers second(m_second, m_secondTaken, place);
            const std::size_t pairs = first.indexes.size() * second.indexes.size();
            if (pairs > fewPairs && mostHolders != SIZE_MAX) {
                pairBest(first, second, pairsSharingRareFeatures(first, second, mostHolders));
                continue;
            }
            m_result.coarse =
                pairs > mostCandidates ||
                (first.weight * second.indexes.size()) + (second.weight * first.indexes.size()) > likenessBudget;
            Pairs all(m_result.coarse ? 0 : pairs);
            for (std::size_t i = 0; i < all.size(); ++i) {
                all[i] = {i / second.indexes.size(), i % second.indexes.size()};
            }
            pairBest(first, second, all);
            return;
        }
    }

    /// Scalars have no likeness, and a lone block is the same block whatever it holds.
    void pairByPosition() {
        const bool lone = m_first.size() == 1 && m_second.size() == 1;
        for (const std::size_t i : untaken(m_firstTaken)) {
            if (i >= m_second.size() || m_secondTaken[i]) {
                continue;
            }
            const bool bothScalars = !m_first[i].isContainer() && !m_second[i].isContainer();
            const std::array names{assignedName(m_first[i]), assignedName(m_second[i])};
            const bool namesDiffer = !names[0].empty() && !names[1].empty() && names[0] != names[1];
            if (lone || (bothScalars && !namesDiffer) || m_first[i].isUnknown() || m_second[i].isUnknown()) {
                pair(i, i, false);
            }
        }
    }

    Alignment finish() {
        for (const std::size_t a : untaken(m_firstTaken)) {
            m_result.pairs.push_back({.first = a});
        }
        for (const std::size_t b : untaken(m_secondTaken)) {
            m_result.pairs.push_back({.second = b});
        }
        std::ranges::sort(m_result.pairs, {}, [](const ElementPair& pair) {
            return std::pair(pair.second ? *pair.second : *pair.first, pair.second.has_value());
        });
        return std::move(m_result);
    }

private:
    static std::vector<std::size_t> untaken(const std::vector<bool>& taken) {
        std::vector<std::size_t> indexes;
        for (std::size_t i = 0; i < taken.size(); ++i) {
            if (!taken[i]) {
                indexes.push_back(i);
            }
        }
        return indexes;
    }

    struct Leftovers {
        Leftovers(std::span<const PlanValue> items, const std::vector<bool>& taken, const KnownPlace& place) {
            for (const std::size_t i : untaken(taken)) {
                if (items[i].isContainer()) {
                    indexes.push_back(i);
                    weight += features.emplace_back(items[i], place).size();
                }
            }
        }

        std::vector<std::size_t> indexes;
        std::vector<Features> features;
        std::size_t weight = 0;
    };

    using Pairs = std::vector<std::pair<std::size_t, std::size_t>>; ///< of positions among the leftovers

    static Pairs pairsSharingRareFeatures(const Leftovers& first, const Leftovers& second, std::size_t mostHolders) {
        std::unordered_map<std::uint64_t, std::array<std::vector<std::size_t>, 2>> holders;
        for (const Leftovers* side : {&first, &second}) {
            for (std::size_t i = 0; i < side->features.size(); ++i) {
                for (const std::uint64_t feature : side->features[i].hashes()) {
                    holders[feature].at(side == &first ? 0 : 1).push_back(i);
                }
            }
        }
        Pairs pairs;
        for (const auto& [feature, own] : holders) {
            for (const std::size_t a :
                 std::max(own[0].size(), own[1].size()) <= mostHolders ? own[0] : std::vector<std::size_t>()) {
                std::ranges::transform(own[1], std::back_inserter(pairs),
                                       [a](std::size_t b) { return std::pair(a, b); });
            }
        }
        std::ranges::sort(pairs);
        pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
        return pairs;
    }

    void pairBest(const Leftovers& first, const Leftovers& second, const Pairs& pairs) {
        // The order is the same whichever array is the first, so that swapping the plans mirrors the result.
        std::vector<std::tuple<double, std::size_t, std::size_t, std::size_t>> ranked;
        for (const auto& [i, j] : pairs) {
            if (const double likeness = first.features[i].likeness(second.features[j]); likeness > 0) {
                const std::size_t a = first.indexes[i];
                const std::size_t b = second.indexes[j];
                ranked.emplace_back(-likeness, std::max(a, b) - std::min(a, b), a + b, a);
            }
        }
        std::ranges::sort(ranked);
        for (const auto& [unlikeness, distance, sum, a] : ranked) {
            if (!m_firstTaken[a] && !m_secondTaken[sum - a]) {
                pair(a, sum - a, false);
            }
        }
    }

    void pair(std::size_t a, std::size_t b, bool equal) {
        m_firstTaken[a] = true;
        m_secondTaken[b] = true;
        m_result.pairs.push_back({a, b, equal});
    }

    std::span<const PlanValue> m_first;
    std::span<const PlanValue> m_second;
    std::vector<bool> m_firstTaken;
    std::vector<bool> m_secondTaken;
    Alignment m_result;
};

} // namespace

Alignment align(std::span<const PlanValue> first, std::span<const PlanValue> second, const KnownPlace& place) {
    if (first.size() == 1 && second.size() == 1 && !identityOf(first.front(), place)) {
        return {{{0, 0, sameValue(first.front(), second.front())}}};
    }
    Aligner aligner(first, second);
    if (!first.empty() && !second.empty()) {
        aligner.cancelEqual();
        aligner.pairByIdentity(place);
        aligner.pairByLikeness(place);
        aligner.pairByPosition();
    }
    return aligner.finish();
}

bool isReordered(std::span<const PlanValue> first, std::span<const PlanValue> second) {
    return first.size() > 1 && second.size() > 1 && Aligner(first, second).cancelEqual();
}

} // namespace plandiff
