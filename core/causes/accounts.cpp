#include "core/causes/accounts.h"

#include <algorithm>

namespace plandiff {

void Account::add(const Account& more) {
    roots.insert(roots.end(), more.roots.begin(), more.roots.end());
    from.insert(from.end(), more.from.begin(), more.from.end());
    if (upstream.empty()) {
        upstream = more.upstream;
        isUnknown = more.isUnknown;
    }
}

std::vector<std::vector<RootIndex>> rootsOfAll(std::span<const Account> accounts,
                                               std::span<const AccountIndex> required,
                                               const std::function<RootIndex()>& fallback) {
    // Down a chain in which each link has an edit of its own, the lists would grow with the square of its length.
    constexpr std::size_t mostInherited = 64;
    std::vector<std::vector<RootIndex>> roots(accounts.size());
    std::vector<std::vector<AccountIndex>> followers(accounts.size());
    std::deque<std::pair<AccountIndex, RootIndex>> open;
    const auto give = [&](AccountIndex account, RootIndex root) {
        const auto position = std::ranges::lower_bound(roots[account], root);
        if (position == roots[account].end() || *position != root) {
            roots[account].insert(position, root);
            open.emplace_back(account, root);
        }
    };
    const auto spread = [&] {
        for (; !open.empty(); open.pop_front()) {
            for (const AccountIndex follower : followers[open.front().first]) {
                if (roots[follower].size() < mostInherited) {
                    give(follower, open.front().second);
                }
            }
        }
    };
    for (AccountIndex index = 0; index < accounts.size(); ++index) {
        for (const AccountIndex source : accounts[index].from) {
            followers[source].push_back(index);
        }
        for (const RootIndex root : accounts[index].roots) {
            give(index, root);
        }
    }
    spread();
    for (const AccountIndex index : required) {
        if (roots[index].empty()) {
            give(index, fallback());
            spread();
        }
    }
    return roots;
}

} // namespace plandiff
