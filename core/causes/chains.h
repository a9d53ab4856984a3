// Follows each destroy and each deferred read back through the plan that has it, to the change that it starts from.
#pragma once

#include "core/causes/causes.h"

namespace plandiff {

/// `ends` are entries of `plan`. `other`, if there is one, is the plan that it is compared with. The chains have no
/// side and no roots yet.
std::vector<Chain> chainsTo(std::span<const ResourceChange* const> ends, const Plan& plan, const Plan* other,
                            const Job& job);

} // namespace plandiff
