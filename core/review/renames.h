// An object that is deleted under one address and created under another is one row, with what differs between the two.
#pragma once

#include "core/callouts/callout.h"
#include "core/review/row_source.h"

namespace plandiff {

/// `rows` are those of `findings`. Each pair gives way to one row in both lists, whose finding is null.
void joinRenamed(const MaskedPlansPtr& masked, const CalloutList& callouts, std::vector<const Finding*>& findings,
                 Rows& rows);

} // namespace plandiff
