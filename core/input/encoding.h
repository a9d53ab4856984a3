#pragma once

#include "core/input/source.h"

#include <optional>

namespace plandiff {

/// The text as UTF-8 with no byte order mark, or nothing if it is that already. Throws Error for broken UTF-16.
std::optional<Bytes> reencode(const Source& source);

} // namespace plandiff
