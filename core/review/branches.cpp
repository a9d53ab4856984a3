#include "core/review/branches.h"

#include <algorithm>
#include <unordered_map>

namespace plandiff {
namespace {

bool goesPast(const Row& row, std::size_t depth) {
    return row.kind == RowKind::Attribute && !row.topic && row.stepEnds.size() > depth + 1;
}

/// `rows` share their first `depth` steps, which end at `start`.
Rows treeOf(Rows rows, std::size_t depth, std::uint32_t start) {
    std::vector<Rows> places;
    std::unordered_map<std::string, std::size_t> positions;
    for (Row& row : rows) {
        const std::size_t position =
            goesPast(row, depth) ? positions.try_emplace(std::string(stepOf(row, depth)), places.size()).first->second
                                 : places.size();
        (position == places.size() ? places.emplace_back() : places[position]).push_back(std::move(row));
    }
    Rows tree;
    tree.reserve(places.size());
    for (Rows& place : places) {
        const Row& first = place.front();
        if (place.size() == 1) {
            tree.emplace_back(std::move(place.front())).nameStart = start;
            continue;
        }
        std::size_t shared = depth + 1;
        const auto takesNextStep = [&](const Row& row) {
            return goesPast(row, shared) && stepOf(row, shared) == stepOf(first, shared);
        };
        while (std::ranges::all_of(place, takesNextStep)) {
            ++shared;
        }
        const std::uint32_t end = first.stepEnds[shared - 1];
        Row branch{.kind = RowKind::Branch,
                   .name = std::string(trimmed(first.name.substr(0, end))),
                   .nameStart = start,
                   .isSame = std::ranges::all_of(place, &Row::isSame)};
        branch.children = treeOf(std::move(place), shared, end);
        tree.push_back(std::move(branch));
    }
    return tree;
}

} // namespace

std::string_view stepOf(const Row& row, std::size_t index) {
    const std::uint32_t begin = index == 0 ? 0 : row.stepEnds[index - 1];
    return std::string_view(row.name).substr(begin, row.stepEnds[index] - begin);
}

Rows withBranches(Rows rows) {
    const auto isDeep = [](const Row& row) { return goesPast(row, 0); };
    return std::ranges::count_if(rows, isDeep) > 1 ? treeOf(std::move(rows), 0, 0) : std::move(rows);
}

void liftBranches(Rows rows, Rows& flat) {
    for (Row& row : rows) {
        if (row.kind == RowKind::Branch) {
            liftBranches(std::move(row.children), flat);
        } else {
            flat.emplace_back(std::move(row)).nameStart = 0;
        }
    }
}

} // namespace plandiff
