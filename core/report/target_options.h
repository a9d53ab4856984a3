// Resources as options for `terraform plan`.
#pragma once

#include "core/review/row.h"

namespace plandiff {

/// `-target='aws_instance.web["a"]'` for each resource that the rows are, lie in or hold, quoted for a POSIX shell.
/// Each unit of a folder has a line of its own, under a comment. Empty if there is no resource.
std::string targetOptions(const std::vector<const Row*>& rows);

} // namespace plandiff
