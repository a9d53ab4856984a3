// What a plan does to a resource or an output.
#pragma once

#include "core/plan/change.h"
#include "core/review/row.h"
#include "core/secrets/masker.h"

namespace plandiff {

/// An output has a change and no entry.
Cell actionCell(const ResourceChange* entry, const Change& change, const Masker& masker);

/// Named, and with its address, module and type.
Row rowOfEntry(const ResourceChange& entry, Topic topic);

} // namespace plandiff
