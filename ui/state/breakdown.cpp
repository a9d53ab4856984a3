#include "ui/state/breakdown.h"

#include <algorithm>
#include <map>

namespace plandiff::ui {
namespace {

using CountByName = std::map<std::string_view, ResourceCount>;

void countResources(const Row& row, CountByName& modules, CountByName& types) {
    if (!isResource(row)) {
        for (const Row& child : row.children) {
            countResources(child, modules, types);
        }
        return;
    }
    for (ResourceCount* count : {&modules[row.module], &types[row.type]}) {
        ++(row.group == Group::Changes ? count->changes : count->context);
    }
}

std::vector<ResourceCount> largestFirst(const CountByName& counts) {
    std::vector<ResourceCount> result;
    for (const auto& [name, count] : counts) {
        result.push_back({std::string(name), count.changes, count.context});
    }
    std::ranges::stable_sort(result, std::greater(),
                             [](const ResourceCount& count) { return count.changes + count.context; });
    return result;
}

} // namespace

Breakdown breakdownOf(const Report& report) {
    CountByName modules;
    CountByName types;
    for (const Row& group : report.groups) {
        if (group.group == Group::Changes || group.group == Group::Context) {
            countResources(group, modules, types);
        }
    }
    return {largestFirst(modules), largestFirst(types)};
}

} // namespace plandiff::ui
