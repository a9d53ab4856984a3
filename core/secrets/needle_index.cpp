#include "core/secrets/needle_index.h"

#include <algorithm>
#include <cstring>
#include <deque>
#include <numeric>

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

namespace plandiff {
namespace {

constexpr std::uint64_t hashBase = 0x100000001B3ULL;
constexpr std::size_t filterWords = std::size_t{1} << 16U;

std::uint64_t anchorAt(std::string_view text, std::size_t at) {
    std::uint64_t anchor = 0;
    std::memcpy(&anchor, &text[at], NeedleIndex::shortest);
    return anchor;
}

/// A word of a Bloom filter, and three bits in it.
std::pair<std::size_t, std::uint64_t> filterSlot(std::uint64_t anchor) {
    const std::uint64_t hash = (anchor ^ (anchor >> 29U)) * 0x9E3779B97F4A7C15ULL;
    return {hash >> 48U,
            (1ULL << ((hash >> 42U) % 64)) | (1ULL << ((hash >> 36U) % 64)) | (1ULL << ((hash >> 30U) % 64))};
}

std::uint64_t extend(std::uint64_t hash, char c) {
    return (hash * hashBase) + static_cast<unsigned char>(c);
}

constexpr std::uint64_t basePower(std::size_t exponent) {
    std::uint64_t power = 1;
    for (std::uint64_t square = hashBase; exponent > 0; exponent /= 2, square *= square) {
        power *= exponent % 2 == 1 ? square : 1;
    }
    return power;
}

/// As `extend` over all of `text`, four bytes to a step, so that the multiplications do not wait for each other.
std::uint64_t rollingHash(std::string_view text) {
    constexpr std::uint64_t stride = basePower(4);
    std::uint64_t hash = 0;
    for (; text.size() >= 4; text.remove_prefix(4)) {
        hash = (hash * stride) + extend(extend(extend(extend(0, text[0]), text[1]), text[2]), text[3]);
    }
    return std::accumulate(text.begin(), text.end(), hash, extend);
}

} // namespace

// Flat tables, since one PEM key is thirty needles, and a node for each costs a plan of keys a fifth of its time.
struct NeedleIndex::Tables {
    struct Scatter {
        std::size_t operator()(std::uint64_t key) const { return mixHash(key >> 32U, key); }
    };

    /// Where needles lie around the eight bytes that they are found by.
    struct Reach {
        std::uint64_t anchor = 0;
        std::size_t offset = 0;
        std::size_t length = 0;
        std::uint64_t power = 0;        ///< of the hash's base, for that length
        const Reach* earlier = nullptr; ///< with the same anchor
    };

    std::uint64_t anchorBits = 0;            ///< those set in any anchor; rules out decoded binary data
    std::vector<std::uint64_t> anchorFilter; ///< rules nearly every other place out with one read
    std::deque<Reach> reaches;
    tsl::robin_map<std::uint64_t, const Reach*, Scatter> lastReach;
    tsl::robin_set<std::uint64_t, Scatter> needles;

    const Reach* reachAt(std::uint64_t anchor) const {
        if ((anchor & ~anchorBits) != 0 || anchorFilter.empty()) {
            return nullptr;
        }
        const auto [word, bits] = filterSlot(anchor);
        const auto found = (anchorFilter[word] & bits) == bits ? lastReach.find(anchor) : lastReach.end();
        return found == lastReach.end() ? nullptr : found->second;
    }

    std::size_t crowdAt(std::uint64_t anchor) const {
        std::size_t crowd = 0;
        for (const Reach* reach = reachAt(anchor); reach != nullptr; reach = reach->earlier) {
            ++crowd;
        }
        return crowd;
    }

    void add(Reach reach) {
        const Reach*& last = lastReach[reach.anchor];
        for (const Reach* known = last; known != nullptr; known = known->earlier) {
            if (known->offset == reach.offset && known->length == reach.length) {
                return;
            }
        }
        reach.earlier = last;
        last = &reaches.emplace_back(reach);
        const auto [word, bits] = filterSlot(reach.anchor);
        anchorFilter.resize(filterWords);
        anchorFilter[word] |= bits;
        anchorBits |= reach.anchor;
    }
};

NeedleIndex::NeedleIndex() : m_tables(std::make_unique<Tables>()) {}

NeedleIndex::~NeedleIndex() = default;

void NeedleIndex::add(std::string_view needle) {
    if (!m_tables->needles.insert(mixHash(rollingHash(needle), needle.size())).second) {
        return;
    }
    // Many secrets open and close alike, with a ruled line or a PEM header. Each is found by bytes that few others
    // are found by, from the middle on, so that no place in a text has many to try.
    const std::size_t places = needle.size() - shortest + 1;
    std::size_t best = places / 2;
    for (std::size_t step = 0, least = SIZE_MAX; step < places && least > 0; step += shortest / 2) {
        const std::size_t offset = ((places / 2) + step) % places;
        if (const std::size_t crowd = m_tables->crowdAt(anchorAt(needle, offset)); crowd < least) {
            least = crowd;
            best = offset;
        }
    }
    m_tables->add({anchorAt(needle, best), best, needle.size(), basePower(needle.size())});
}

void NeedleIndex::absorb(const NeedleIndex& other) {
    const Tables& theirs = *other.m_tables;
    // Filled in the order of a larger table, a flat one clusters.
    if (theirs.needles.size() > m_tables->needles.size()) {
        m_tables->needles.reserve(theirs.needles.size() + m_tables->needles.size());
    }
    std::ranges::for_each(theirs.needles, [this](std::uint64_t needle) { m_tables->needles.insert(needle); });
    std::ranges::for_each(theirs.reaches, [this](const Tables::Reach& reach) { m_tables->add(reach); });
}

std::vector<Span> NeedleIndex::find(std::string_view text) const {
    const Tables& tables = *m_tables;
    std::vector<Span> found;
    std::vector<std::uint64_t> prefixHashes;
    for (std::size_t at = 0; at + shortest <= text.size() && !tables.needles.empty(); ++at) {
        for (const Tables::Reach* reach = tables.reachAt(anchorAt(text, at)); reach != nullptr;
             reach = reach->earlier) {
            if (prefixHashes.empty()) {
                prefixHashes.resize(text.size() + 1);
                for (std::size_t i = 0; i < text.size(); ++i) {
                    prefixHashes[i + 1] = extend(prefixHashes[i], text[i]);
                }
            }
            const std::size_t begin = at - reach->offset;
            const std::size_t end = begin + reach->length;
            if (reach->offset <= at && end <= text.size() &&
                tables.needles.contains(
                    mixHash(prefixHashes[end] - (prefixHashes[begin] * reach->power), reach->length))) {
                found.push_back({begin, end});
            }
        }
    }
    return found;
}

} // namespace plandiff
