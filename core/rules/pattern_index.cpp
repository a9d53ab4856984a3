#include "core/rules/pattern_index.h"

#include "core/base/text.h"
#include "core/rules/rule.h"

#include <algorithm>

namespace plandiff {
namespace {

/// The piece between stars that the fewest patterns have, and of those the longest. Empty if there are only stars.
std::string_view rarestPiece(std::string_view pattern, const std::map<std::string_view, std::size_t>& counts) {
    std::vector<std::string_view> pieces = split(pattern, '*');
    std::erase(pieces, "");
    const auto rank = [&](std::string_view piece) {
        return std::pair(counts.at(piece), pattern.size() - piece.size());
    };
    return pieces.empty() ? "" : std::ranges::min(pieces, {}, rank);
}

} // namespace

PatternIndex::PatternIndex(std::vector<std::string_view> patterns) : m_patterns(std::move(patterns)) {
    std::ranges::sort(m_patterns);
    m_patterns.erase(std::ranges::unique(m_patterns).begin(), m_patterns.end());
    std::map<std::string_view, std::size_t> counts;
    for (const std::string_view pattern : m_patterns) {
        for (const std::string_view piece : split(pattern, '*')) {
            ++counts[piece];
        }
    }
    for (PatternId id = 0; id < m_patterns.size(); ++id) {
        std::size_t at = 0;
        for (const char letter : rarestPiece(m_patterns[id], counts)) {
            at = m_nodes[at].next.try_emplace(letter, m_nodes.size()).first->second;
            m_nodes.resize(std::max(m_nodes.size(), at + 1));
        }
        m_nodes[at].patterns.push_back(id);
    }
}

PatternId PatternIndex::idOf(std::string_view pattern) const {
    return static_cast<PatternId>(std::ranges::lower_bound(m_patterns, pattern) - m_patterns.begin());
}

std::vector<PatternId> PatternIndex::fitting(std::string_view text) const {
    std::vector<PatternId> ids = m_nodes.front().patterns;
    for (std::size_t start = 0; start < text.size(); ++start) {
        const Node* node = m_nodes.data();
        for (const char letter : text.substr(start)) {
            const auto next = node->next.find(letter);
            if (next == node->next.end()) {
                break;
            }
            node = &m_nodes[next->second];
            ids.insert(ids.end(), node->patterns.begin(), node->patterns.end());
        }
    }
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    std::erase_if(ids, [&](PatternId id) { return !matchesPattern(m_patterns[id], text); });
    return ids;
}

} // namespace plandiff
