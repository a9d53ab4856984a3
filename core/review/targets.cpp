#include "core/review/targets.h"

#include <algorithm>

namespace plandiff {
namespace {

void collectValues(Row& parent, std::vector<Row*>& values) {
    constexpr std::size_t mostSearched = 1000; // for each callout; past it, the jump is less exact
    for (auto row = parent.children.begin(); row != parent.children.end() && values.size() < mostSearched; ++row) {
        if (row->kind == RowKind::Attribute) {
            values.push_back(&*row);
        } else {
            collectValues(*row, values);
        }
    }
}

} // namespace

Targets::Targets(Rows& groups) {
    for (Row& group : groups) {
        if (group.group == Group::Changes || group.group == Group::Context || group.group == Group::Both) {
            add(group);
        }
    }
}

/// A resource's own row comes before its rows under folds.
void Targets::add(Row& parent) {
    for (Row& row : parent.children) {
        if (!row.address.empty() && (row.kind == RowKind::Subject || row.fold == Fold::Renamed)) {
            m_first.emplace(row.address, &row);
            m_all.emplace(row.address, &row);
        }
    }
    for (Row& row : parent.children) {
        if (row.kind == RowKind::Fold) {
            add(row);
        }
    }
}

std::vector<Row*> Targets::valuesOf(std::string_view address) const {
    std::vector<Row*> subjects;
    for (auto [at, end] = m_all.equal_range(address); at != end; ++at) {
        subjects.push_back(at->second);
    }
    std::ranges::sort(subjects, {}, [](const Row* row) { return std::tuple(row->group, row->topic, row->id); });
    std::vector<Row*> values;
    for (Row* subject : subjects) {
        collectValues(*subject, values);
    }
    return values;
}

Row* Targets::find(std::string_view address, const Path& path, bool isGained) const {
    const auto own = m_first.find(address);
    if (own == m_first.end()) {
        return nullptr;
    }
    const auto agree = [](const PathStep& a, const PathStep& b) {
        return a == b || (a.index() == 1 && b.index() == 1);
    };
    Row* best = own->second;
    // The two may count a list's elements differently, so equal indexes only break a tie.
    std::tuple<std::ptrdiff_t, bool, std::ptrdiff_t> longest{0, true, 0};
    for (Row* row : path.empty() ? std::vector<Row*>() : valuesOf(address)) {
        if (const std::tuple shared(std::ranges::mismatch(path, row->path, agree).in1 - path.begin(),
                                    !isGained || row->cells.right.effect != Action::Delete,
                                    std::ranges::mismatch(path, row->path).in1 - path.begin());
            shared > longest) {
            longest = shared;
            best = row;
        }
    }
    return best;
}

} // namespace plandiff
