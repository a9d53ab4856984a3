#pragma once

#include "core/input/source.h"

namespace plandiff {

/// Unpacks every member. Throws Error if the data is damaged, or unpacks to more than `mostInputBytes`.
Bytes gunzip(const Source& source, const Job& job);

} // namespace plandiff
