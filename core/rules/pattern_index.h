// Finds the address patterns that an address fits, without trying each of thousands.
#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

namespace plandiff {

using PatternId = std::size_t;

class PatternIndex {
public:
    /// Borrows the text of the patterns, which are those of `matchesPattern`. Equal ones share an id.
    explicit PatternIndex(std::vector<std::string_view> patterns);

    /// `pattern` is one of those given.
    PatternId idOf(std::string_view pattern) const;
    /// In ascending order.
    std::vector<PatternId> fitting(std::string_view text) const;

private:
    /// A tree of letters. Each pattern is filed under one of its literal pieces, and tried only where that occurs.
    struct Node {
        std::map<char, std::size_t> next;
        std::vector<PatternId> patterns;
    };

    std::vector<std::string_view> m_patterns; ///< sorted
    std::vector<Node> m_nodes{1};
};

template <typename RuleList>
std::vector<std::string_view> addressesOf(const RuleList& rules) {
    std::vector<std::string_view> addresses;
    addresses.reserve(rules.size());
    for (const auto& rule : rules) {
        addresses.push_back(rule.address);
    }
    return addresses;
}

} // namespace plandiff
