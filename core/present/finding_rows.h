// The row of one finding, with its attributes below it.
#pragma once

#include "core/compare/finding.h"
#include "core/present/masked_plans.h"
#include "core/present/row.h"

namespace plandiff {

struct FindingRow {
    const Finding* finding = nullptr;
    Row row;
    std::vector<const ValueDiff*> nodes; ///< what the first children of `row` show
};

/// For every finding, the most important first.
std::vector<FindingRow> findingRows(const MaskedPlansPtr& masked, const Findings& findings, const Job& job);

/// A resource that is the same in both plans.
Row unchangedRow(const MaskedPlansPtr& masked, const ResourceChange& entry);

/// `aws_instance.web.tags["a"]`, from an entry of `relevant_attributes`.
std::string describeHint(const Hint& hint, const Masker& masker);

} // namespace plandiff
