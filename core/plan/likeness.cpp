#include "core/plan/likeness.h"

#include "core/base/text.h"

#include <algorithm>
#include <utility>

namespace plandiff {

std::uint64_t Identity::hash() const {
    return mixHash(hashText(key), json::hashOf(value));
}

std::optional<Identity> identityOf(const PlanValue& element, const KnownPlace& place) {
    if (!element.isObject()) {
        return std::nullopt;
    }
    for (const KeyPath& path : place.namingPaths()) {
        PlanValue name = element;
        for (const std::string_view key : path) {
            name = (name.isArray() ? name.element(0) : name).member(key); // a block is a list of one
        }
        const json::Value first = name.isArray() ? name.value().at(0) : name.value();
        if (!first.text().empty() && !name.holdsUnknown()) {
            return Identity{path.front(), name.value()};
        }
    }
    return std::nullopt;
}

Features::Features(const PlanValue& element, const KnownPlace& known) {
    // Each level of a deep value is aligned in its turn, so reading to the bottom each time would be quadratic.
    constexpr std::size_t levelsAlwaysRead = 12;
    constexpr std::size_t enoughToTell = 4;
    std::vector<std::pair<PlanValue, std::uint64_t>> level{{element, 0}};
    decltype(level) next;
    for (std::size_t depth = 0; !level.empty() && (depth <= levelsAlwaysRead || size() < enoughToTell); ++depth) {
        for (const auto& [item, place] : level) {
            const json::Value value = item.value();
            if (!item.isContainer() && !item.isUnknown() && !item.isEmpty()) {
                m_hashes.push_back(mixHash(place, item.hash()));
            }
            for (std::size_t i = 0; item.isContainer() && i < value.size(); ++i) {
                if (item.isArray()) {
                    next.emplace_back(item.element(i), place);
                } else if (const std::string_view key = value.at(i).key(); key != "id") {
                    next.emplace_back(PlanValue(value.at(i), item.unknownMask()[key]), mixHash(place, hashText(key)));
                }
            }
        }
        level.swap(next);
        next.clear();
    }
    std::ranges::sort(m_hashes);
    if (const std::optional<Identity> identity = identityOf(element, known)) {
        m_identity = identity->hash();
    }
}

double Features::likeness(const Features& other) const {
    std::size_t common = 0;
    for (auto a = m_hashes.begin(), b = other.m_hashes.begin(); a != m_hashes.end() && b != other.m_hashes.end();) {
        const std::uint64_t least = std::min(*a, *b);
        common += *a == *b ? 1 : 0;
        a += *a == least ? 1 : 0;
        b += *b == least ? 1 : 0;
    }
    // Measured against the smaller, so that an emptied element still finds its full self.
    const std::size_t smaller = std::min(size(), other.size());
    const bool namesDiffer = m_identity && other.m_identity && m_identity != other.m_identity;
    const bool alike = namesDiffer ? common + 1 >= smaller || common * 4 >= smaller * 3 : common * 2 >= smaller;
    return alike && common > 0 ? 2.0 * static_cast<double>(common) / static_cast<double>(size() + other.size()) : 0;
}

} // namespace plandiff
