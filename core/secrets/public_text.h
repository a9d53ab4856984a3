// Text that is plainly public. Some attributes are marked whatever they hold, such as an SSM parameter's value, and
// rule 5 would then blank the region or a bucket's name everywhere.
#pragma once

#include "core/secrets/marks.h"

#include <unordered_set>

namespace plandiff {

using PublicText = std::unordered_set<std::string_view>;

/// The providers' regions and projects, the unmarked locations and ARNs of `copies` and the names in those, and the
/// plain words that both a variable and a tag hold. Borrows the plans.
PublicText publicTextIn(const std::vector<const Plan*>& plans, const std::vector<ResourceCopy>& copies,
                        const MarkIndex& marks);

} // namespace plandiff
