// The states inside a saved plan, as the `prior_state` that `show -json` would print.
#pragma once

#include "core/plan/saved_facts.h"
#include "core/saved/archive.h"

namespace plandiff {

/// Each resource gets the marks of both states. `changed` are the addresses of the plan's changes and drift. What else
/// the state records is added to `records`. Throws json::ParseError.
std::string priorStateText(const ArchiveMembers& members, const std::vector<std::string>& changed, TextByName& records);

} // namespace plandiff
