#include "ui/state/tally.h"

#include <algorithm>
#include <map>

namespace plandiff::ui {
namespace {

using TallyByName = std::map<std::string_view, Tally>;

void tallyResources(const Row& row, TallyByName& modules, TallyByName& types) {
    if (row.type.empty()) {
        for (const Row& child : row.children) {
            tallyResources(child, modules, types);
        }
        return;
    }
    for (Tally* tally : {&modules[row.module], &types[row.type]}) {
        ++(row.group == Group::Changes ? tally->changes : tally->context);
    }
}

std::vector<Tally> largestFirst(const TallyByName& tallies) {
    std::vector<Tally> result;
    for (const auto& [name, tally] : tallies) {
        result.push_back({std::string(name), tally.changes, tally.context});
    }
    std::ranges::stable_sort(result, std::greater(), [](const Tally& tally) { return tally.changes + tally.context; });
    return result;
}

} // namespace

Tallies talliesOf(const Report& report) {
    TallyByName modules;
    TallyByName types;
    for (const Row& group : report.groups) {
        if (group.group == Group::Changes || group.group == Group::Context) {
            tallyResources(group, modules, types);
        }
    }
    return {largestFirst(modules), largestFirst(types)};
}

} // namespace plandiff::ui
