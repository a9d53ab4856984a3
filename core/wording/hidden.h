#pragma once

#include "core/review/row.h"

namespace plandiff {

/// "hidden, since it is marked sensitive". Empty if the row hides nothing.
std::string whyHiddenInWords(const Row& row);

} // namespace plandiff
