// Finds the row that a callout, a risk or a cause is about.
#pragma once

#include "core/review/row.h"

#include <unordered_map>

namespace plandiff {

/// Borrows the groups, which have their ids already and must not be moved meanwhile.
class Targets {
public:
    explicit Targets(Rows& groups);

    /// The resource's row, or the row in it whose keys agree most with those of `path`. Null if it has none.
    /// With `isGained`, an element that the right plan removes is the last choice among rows that agree as much.
    Row* find(std::string_view address, const Path& path, bool isGained = false) const;
    /// The rows of the resource's values.
    std::vector<Row*> valuesOf(std::string_view address) const;

private:
    void add(Row& parent);

    std::unordered_multimap<std::string_view, Row*> m_all;
    std::unordered_map<std::string_view, Row*> m_first;
};

} // namespace plandiff
