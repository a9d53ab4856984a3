// What each difference is put down to: roots, and other differences. `rootsOfAll` follows those to their own roots.
#pragma once

#include "core/causes/root_table.h"

namespace plandiff {

using AccountIndex = std::size_t;

struct Account {
    std::vector<RootIndex> roots;
    std::vector<AccountIndex> from;
    std::string_view upstream; ///< the nearest other resource among `from`
    bool isUnknown = false;

    bool empty() const { return roots.empty() && from.empty(); }
    bool operator==(const Account&) const = default;
    void add(const Account& more);
};

/// For each account, sorted. An account that only leads into a cycle gets the root that `fallback` gives.
std::vector<std::vector<RootIndex>> rootsOfAll(std::span<const Account> accounts,
                                               std::span<const AccountIndex> required,
                                               const std::function<RootIndex()>& fallback);

} // namespace plandiff
