#include "core/secrets/recent_searches.h"

#include <algorithm>

namespace plandiff {

std::vector<Span> RecentSearches::of(std::string_view text, const std::function<std::vector<Span>()>& search) {
    constexpr std::size_t mostBytes = std::size_t{1} << 20U;
    constexpr std::size_t bytesOfEntry = 80; // beside its text
    // A short text is searched about as fast as it is looked up, unless a capital makes it a possible base64.
    constexpr std::size_t shortestKept = 256;
    if (text.size() > mostBytes || (text.size() < shortestKept && std::ranges::none_of(text, isUpper))) {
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
