// Rows for the values that differ within one finding: one row for each place, labelled with its path.
#pragma once

#include "core/present/masked_plans.h"
#include "core/present/row.h"

namespace plandiff {

struct ValueRows {
    std::vector<Row> rows;
    std::vector<Row> consequences;
};

void addValueRows(const MaskedPlansPtr& masked, const Detail& detail, ValueRows& result);

/// A row for each top-level attribute but those in `except`.
std::vector<Row> attributeRows(const MaskedPlansPtr& masked, const Scope& scope, const ValuePair& changes,
                               const std::vector<std::string_view>& except);

} // namespace plandiff
