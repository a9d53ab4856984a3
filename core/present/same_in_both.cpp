// The resources of which both plans say the same.
#include "core/present/groups.h"
#include "core/present/headline.h"
#include "core/present/row_ids.h"
#include "core/present/value_rows.h"
#include "core/text/respelling.h"

#include <algorithm>
#include <utility>

namespace plandiff {
namespace {

using Entries = std::vector<const ResourceChange*>;

/// What is acted on comes first.
void sortForReading(Entries& entries) {
    std::ranges::stable_sort(entries, [](const ResourceChange* first, const ResourceChange* second) {
        return first->isPlanned() != second->isPlanned() ? first->isPlanned()
                                                         : isNaturallyLess(first->address, second->address);
    });
}

std::function<std::vector<Row>()> loaderOf(const MaskedPlansPtr& masked, Entries shared) {
    return [masked, unsorted = std::move(shared)] {
        Entries entries = unsorted;
        sortForReading(entries);
        std::vector<Row> rows(entries.size());
        std::ranges::transform(entries, rows.begin(),
                               [&](const ResourceChange* entry) { return unchangedRow(masked, *entry); });
        return rows;
    };
}

/// A replacement over letter case or a trailing dot is nearly always a mistake, and hard to see.
std::vector<Row> respeltCauses(const MaskedPlansPtr& masked, const ResourceChange& entry) {
    std::vector<Path> respelt = entry.change.replacePaths();
    std::erase_if(respelt, [&](const Path& path) {
        Transition values = entry.change.values();
        for (const PathStep& step : path) {
            values = values.at(step);
        }
        return !respellingOf(values.before.value().text(), values.after.value().text());
    });
    std::vector<Row> rows = respelt.empty() ? std::vector<Row>() : ownEditRows(masked, entry);
    std::erase_if(rows, [&](const Row& row) { return row.sensitive || std::ranges::count(respelt, row.path) == 0; });
    return rows;
}

} // namespace

Row unchangedGroup(const MaskedPlansPtr& masked, const Comparison& comparison) {
    Row group = makeGroup(Group::Unchanged, comparison.sameInBoth.size(), {});
    group.loadChildren = loaderOf(masked, comparison.sameInBoth);
    adoptChildren(group);
    return group;
}

Row sameInBothGroup(const MaskedPlansPtr& masked, const Comparison& comparison, const Overview& overview) {
    Row group = makeGroup(Group::Unchanged, comparison.sameInBoth.size(), {});
    group.label = "Same in both";
    ActionCounts counts;
    Entries rest;
    Entries destroyed;
    ActionCounts countsOfRest;
    for (const ResourceChange* entry : comparison.sameInBoth) {
        ++counts[entry->change.action()];
        countsOfRest[entry->change.action()] += entry->change.destroys() ? 0 : 1;
        (entry->change.destroys() ? destroyed : rest).push_back(entry);
    }
    sortForReading(destroyed);
    for (const ResourceChange* entry : destroyed) {
        Row& row = group.children.emplace_back(unchangedRow(masked, *entry));
        if (row.children = respeltCauses(masked, *entry); !row.children.empty()) {
            row.children.push_back({.kind = RowKind::Fold,
                                    .label = "all its attributes",
                                    .count = row.count,
                                    .loadChildren = std::exchange(row.loadChildren, {})});
        } else {
            row.onRequest = overview.destroyedByBoth.size() <= mostDestroyedNamed;
        }
    }
    group.note = actionsInWords(counts);

    if (group.children.empty()) {
        group.loadChildren = loaderOf(masked, std::move(rest));
    } else if (!rest.empty()) {
        group.children.push_back({.kind = RowKind::Fold,
                                  .label = counted(rest.size(), "other resource"),
                                  .note = actionsInWords(countsOfRest),
                                  .count = rest.size(),
                                  .loadChildren = loaderOf(masked, rest)});
    }
    adoptChildren(group);
    return group;
}

} // namespace plandiff
