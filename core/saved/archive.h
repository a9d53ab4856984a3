// The zip that a saved plan is. Nothing is unpacked to disk.
#pragma once

#include "core/base/error.h"
#include "core/input/source.h"

#include <map>

namespace plandiff {

using ArchiveMembers = std::map<std::string, std::string, std::less<>>;

/// Throws Error for a damaged archive, one that is too large, or a name that leads outside.
ArchiveMembers readArchive(const Source& source, const Job& job);

} // namespace plandiff
