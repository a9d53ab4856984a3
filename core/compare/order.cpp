#include "core/compare/order.h"

#include <algorithm>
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

std::vector<MovedElement> movedElements(const Reordering& lists) {
    const json::Value left = lists.left->asWritten;
    const json::Value right = lists.right->asWritten;
    std::vector<std::size_t> displaced;
    for (std::size_t i = 0; i < left.size(); ++i) {
        if (!json::equal(left.at(i), right.at(i))) {
            displaced.push_back(i);
        }
    }
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> positions;
    std::for_each(displaced.rbegin(), displaced.rend(),
                  [&](std::size_t i) { positions[json::hashOf(right.at(i))].push_back(i); });
    std::vector<MovedElement> moved;
    for (const std::size_t i : displaced) {
        std::vector<std::size_t>& free = positions.at(json::hashOf(left.at(i)));
        moved.push_back({left.at(i), {i, free.back()}});
        free.pop_back();
    }
    return moved;
}

} // namespace plandiff
