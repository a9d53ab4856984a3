// The `feeds` of the `edits2` scheme: what may decide a value that the plan cannot show. docs/fingerprints.md defines
// it and stored fingerprints depend on it, so it must never follow more references than it does, or fewer.
#pragma once

#include "core/fingerprint/declarations.h"
#include "core/plan/plan.h"

namespace plandiff {

/// The canonical bytes of each item, by a key such as `module.app.var.actions` or `aws_vpc.main.id`.
using Feeds = std::map<std::string, std::string>;

/// What the prior state holds and the plan leaves alone.
std::vector<StateResource> untouchedInstances(const Plan& plan);

Feeds feedsOf(const Plan& plan, const Declarations& declarations);

} // namespace plandiff
