#pragma once

#include "core/input/source.h"

namespace plandiff {

/// The source unpacked, or as it is if it is no gzip file. Throws Error if the data is damaged, or unpacks to more than
/// `mostInputBytes`.
Source withoutGzip(Source source, const Job& job);

} // namespace plandiff
