#include "core/secrets/recent_searches.h"

namespace plandiff {

std::vector<Span> RecentSearches::of(std::string_view text, const std::function<std::vector<Span>()>& search) {
    constexpr std::size_t shortestKept = 256; // a shorter text is searched about as fast as it is looked up
    constexpr std::size_t mostBytes = std::size_t{1} << 20U;
    if (text.size() < shortestKept || text.size() > mostBytes) {
        return search();
    }
    std::string key(text);
    std::unique_lock lock(m_mutex);
    if (const auto known = m_found.find(key); known != m_found.end()) {
        return known->second;
    }
    lock.unlock();
    std::vector<Span> spans = search();
    lock.lock();
    if (m_bytes > mostBytes) {
        m_found.clear();
        m_bytes = 0;
    }
    m_bytes += text.size();
    m_found.emplace(std::move(key), spans);
    return spans;
}

} // namespace plandiff
