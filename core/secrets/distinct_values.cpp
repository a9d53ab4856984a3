#include "core/secrets/distinct_values.h"

#include "core/base/text.h"

#include <algorithm>

namespace plandiff {
namespace {

/// A value with no source was derived, or is no container, so it is searched in any case.
bool isRepeat(const ResourceCopy& copy, const ResourceCopy& known) {
    return copy.values.is(known.values) || copy.values.sharesChildrenWith(known.values) ||
           (!copy.values.source().empty() && copy.values.source() == known.values.source());
}

} // namespace

DistinctValues::DistinctValues(const std::vector<ResourceCopy>& copies) {
    m_byAddress.reserve(copies.size());
    for (const ResourceCopy& copy : copies) {
        if (!copy.values.isSet()) {
            continue;
        }
        const auto [entry, isNew] = m_byAddress.try_emplace(copy.address, Positions{m_copies.size(), m_copies.size()});
        auto& [first, last] = entry->second;
        if (isNew || !(isRepeat(copy, m_copies[last]) || (first != last && isRepeat(copy, m_copies[first])))) {
            last = m_copies.size();
            m_copies.push_back(copy);
        }
    }
}

bool DistinctValues::startsWith(const ResourceCopy& copy) const {
    const auto entry = m_byAddress.find(copy.address);
    return entry != m_byAddress.end() && m_copies[entry->second.first].reliable == copy.reliable &&
           isRepeat(copy, m_copies[entry->second.first]);
}

std::vector<ResourceCopy> DistinctValues::shareOf(std::span<const DistinctValues> plans, std::size_t own) {
    std::vector<ResourceCopy> share;
    std::ranges::copy_if(plans[own].m_copies, std::back_inserter(share), [&](const ResourceCopy& copy) {
        const std::size_t owner = hashText(copy.address) % plans.size();
        return owner == own || !plans[owner].startsWith(copy);
    });
    return share;
}

} // namespace plandiff
