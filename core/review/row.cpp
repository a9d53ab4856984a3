#include "core/review/row.h"

#include "core/base/parallel.h"

#include <algorithm>

#include <tsl/robin_set.h>

namespace plandiff {
namespace {

std::string idFrom(std::uint64_t hash) {
    std::string id(13, '0'); // short enough for the small-string buffer
    for (char& digit : id) {
        digit = "0123456789abcdefghijklmnopqrstuv"[hash & 31U];
        hash >>= 5U;
    }
    return id;
}

void adoptAll(Rows& rows, const Row& parent) {
    if (rows.empty()) {
        return;
    }
    tsl::robin_set<std::uint64_t> taken(rows.size() > 1 ? 2 * rows.size() : 0);
    const std::uint64_t base = hashText(parent.id);
    for (Row& row : rows) {
        const auto sort =
            (static_cast<std::uint64_t>(row.fold) << 8U) + static_cast<std::uint64_t>(row.topic.value_or(Topic::Tool));
        std::uint64_t hash = mixHash(mixHash(base, hashText(row.name)), sort + hashText(row.unit));
        if (rows.size() > 1 && !taken.insert(hash).second) {
            hash = mixHash(hash, static_cast<std::uint64_t>(&row - rows.data()));
        }
        row.id = idFrom(hash);
    }
    const auto adopt = [&](std::size_t index) {
        Row& row = rows[index];
        row.group = parent.group;
        row.unit = row.unit.empty() ? parent.unit : row.unit;
        row.address = row.address.empty() ? parent.address : row.address;
        adoptChildren(row);
    };
    forEachInParallel(rows.size(), adopt, rowsWorthAThread);
}

} // namespace

bool says(const Row& row, Say say) {
    return std::ranges::count(row.notes, say, &Note::say) > 0;
}

bool showsSameValues(const PerSide<Cell>& first, const PerSide<Cell>& second) {
    return !onEitherSide([&](Side side) {
        return first[side].before != second[side].before || first[side].after != second[side].after;
    });
}

void keepOnlyPrinted(Row& row) {
    row.source = nullptr;
    row.reveal = nullptr;
    if (row.isSame) {
        row.loadChildren = nullptr;
    }
    std::ranges::for_each(row.children, keepOnlyPrinted);
}

void eraseTaken(Rows& rows, const std::vector<bool>& isTaken) {
    std::erase_if(rows,
                  [&, first = rows.data()](const Row& row) { return isTaken[static_cast<std::size_t>(&row - first)]; });
}

Row foldOf(Fold fold, Rows members) {
    return {.kind = RowKind::Fold, .fold = fold, .count = members.size(), .children = std::move(members)};
}

Row makeGroup(Group group, std::size_t count, Rows rows) {
    Row row{.kind = RowKind::Group,
            .group = group,
            .id = std::to_string(static_cast<int>(group)),
            .count = count,
            .children = std::move(rows)};
    adoptChildren(row);
    return row;
}

void adoptChildren(Row& parent) {
    adoptAll(parent.children, parent);
    if (parent.loadChildren) {
        parent.loadChildren = [load = std::move(parent.loadChildren), group = parent.group, id = parent.id,
                               unit = parent.unit, address = parent.address] {
            Rows rows = load();
            adoptAll(rows, {.group = group, .id = id, .unit = unit, .address = address});
            return rows;
        };
    }
}

} // namespace plandiff
