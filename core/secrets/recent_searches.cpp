#include "core/secrets/recent_searches.h"

#include <algorithm>

namespace plandiff {

std::vector<Span> RecentSearches::of(std::string_view text, const std::function<std::vector<Span>()>& search) {
    constexpr std::size_t mostBytes = std::size_t{1} << 20U;
    constexpr std::size_t bytesOfEntry = 80;  // beside its text
    constexpr std::size_t shortestKept = 256; // a shorter text is searched about as fast as it is looked up
    if (text.size() > mostBytes || text.size() < shortestKept) {
        return search();
    }
    std::unique_lock lock(m_mutex);
    if (const auto known = m_found.find(text); known != m_found.end()) {
        return known->second;
    }
    lock.unlock();
    std::vector<Span> spans = search();
    lock.lock();
    if (m_bytes > mostBytes) {
        m_found.clear();
        m_bytes = 0;
    }
    m_bytes += text.size() + bytesOfEntry;
    m_found.emplace(text, spans);
    return spans;
}

} // namespace plandiff
