// Where secrets were found in the texts searched last. A row's cells and its line diff search the same text,
// and many resources share one tag, policy or script.
#pragma once

#include "core/base/text.h"

#include <functional>
#include <mutex>
#include <unordered_map>

namespace plandiff {

/// Any thread can use it.
class RecentSearches {
public:
    /// What `search` returns, which must depend on `text` alone.
    std::vector<Span> of(std::string_view text, const std::function<std::vector<Span>()>& search);

private:
    std::mutex m_mutex;
    std::unordered_map<std::string, std::vector<Span>, TextHash, std::equal_to<>> m_found;
    std::size_t m_bytes = 0;
};

} // namespace plandiff
