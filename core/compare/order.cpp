#include "core/compare/order.h"

#include <unordered_map>

namespace plandiff {

std::vector<Reordering> findReorderings(const PerSide<PlanPtr>& plans) {
    std::unordered_multimap<std::uint64_t, const SortedList*> right;
    for (const SortedList& list : plans.right->sortedLists()) {
        right.emplace(list.identity, &list);
    }
    std::vector<Reordering> reorderings;
    for (const SortedList& list : plans.left->sortedLists()) {
        for (auto [at, end] = right.equal_range(list.identity); at != end; ++at) {
            const SortedList& other = *at->second;
            const bool bothSorted = list.asWritten.is(list.sorted) && other.asWritten.is(other.sorted);
            if (bothSorted || json::equal(list.asWritten, other.asWritten)) {
                break;
            }
            if (json::equal(list.sorted, other.sorted)) {
                reorderings.push_back({&list, &other});
                right.erase(at);
                break;
            }
        }
    }
    return reorderings;
}

} // namespace plandiff
