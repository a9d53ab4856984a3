// The row of one finding, with its attributes below it.
#pragma once

#include "core/compare/finding.h"
#include "core/present/masked_plans.h"
#include "core/present/row.h"

namespace plandiff {

Row findingRow(const MaskedPlansPtr& masked, const Finding& finding);

/// A resource that is the same in both plans.
Row unchangedRow(const MaskedPlansPtr& masked, const ResourceChange& entry);

/// `aws_instance.web.tags["a"]`, from an entry of `relevant_attributes`.
std::string describeHint(const Hint& hint, const Masker& masker);

} // namespace plandiff
