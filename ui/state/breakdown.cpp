#include "ui/state/breakdown.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace plandiff::ui {
namespace {

struct ResourceCounter {
    CountByName modules;
    CountByName types;
    std::unordered_set<std::string_view> addresses; ///< a resource stands under each repeat that it has

    void count(const Row& row) {
        if (!isResource(row)) {
            for (const Row& child : row.children) {
                count(child);
            }
        } else if (addresses.insert(row.address).second) {
            for (ResourceCount* sum : {&modules[row.module], &types[row.type]}) {
                ++(row.isPlanned ? sum->changes : sum->context);
            }
        }
    }
};

} // namespace

std::vector<ResourceCount> largestFirst(const CountByName& counts) {
    std::vector<ResourceCount> result;
    for (const auto& [name, count] : counts) {
        result.push_back({name, count.changes, count.context});
    }
    std::ranges::stable_sort(result, std::greater(),
                             [](const ResourceCount& count) { return count.changes + count.context; });
    return result;
}

Breakdown breakdownOf(const Report& report) {
    ResourceCounter counter;
    for (const Row& group : report.review) {
        if (group.group == Group::Changes || group.group == Group::Context) {
            counter.count(group);
        }
    }
    return {largestFirst(counter.modules), largestFirst(counter.types)};
}

} // namespace plandiff::ui
