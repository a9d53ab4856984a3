#include "core/compare/likeness.h"

#include "core/base/text.h"

#include <algorithm>

namespace plandiff {

std::uint64_t Identity::hash() const {
    return mixHash(hashText(key), hashText(value.text()));
}

std::optional<Identity> identityOf(const PlanValue& element) {
    if (!element.isObject()) {
        return std::nullopt;
    }
    for (const std::string_view key : {"name", "Name", "key", "Key", "Sid", "sid", "title", "label", "device_name",
                                       "rule_no", "target", "url", "path", "description"}) {
        if (const json::Value value = element.member(key).value(); !value.text().empty()) {
            return Identity{key, value};
        }
    }
    return std::nullopt;
}

Features::Features(const PlanValue& element) {
    collect(element, 0);
    std::ranges::sort(m_hashes);
    if (const std::optional<Identity> identity = identityOf(element)) {
        m_identity = identity->hash();
    }
}

void Features::collect(const PlanValue& item, std::uint64_t place) {
    if (!item.isContainer()) {
        if (!item.isUnknown() && !item.isEmpty()) {
            m_hashes.push_back(mixHash(place, item.hash()));
        }
        return;
    }
    for (const std::string_view key : item.keys()) {
        if (key != "id") {
            collect(item.member(key), mixHash(place, hashText(key)));
        }
    }
    for (const PlanValue& element : item.elements()) {
        collect(element, place);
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
