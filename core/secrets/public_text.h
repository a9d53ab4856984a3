// Text that is plainly public. Some attributes are marked whatever they hold, such as an SSM parameter's value, and
// rule 5 would then blank the region or a bucket's name everywhere.
#pragma once

#include "core/secrets/marks.h"

#include <unordered_set>

namespace plandiff {

using PublicText = std::unordered_set<std::string_view>;

/// Adds the providers' regions and projects, the resources' unmarked locations, ARNs and the names in those, and the
/// plain words that both a variable and a tag hold. Borrows the plan.
void addPublicText(const Plan& plan, const MarkIndex& marks, PublicText& found);

} // namespace plandiff
