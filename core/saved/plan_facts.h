// Gathers the SavedFacts from the members of a saved plan.
#pragma once

#include "core/plan/saved_facts.h"
#include "core/saved/archive.h"
#include "core/saved/message.h"

namespace plandiff {

/// Takes the fields that it reads out of `plan`. Throws BadEncoding or json::ParseError.
SavedFacts takeFacts(const ArchiveMembers& members, Message& plan);

/// Empty if there is no such member.
std::string_view memberOf(const ArchiveMembers& members, std::string_view name);

} // namespace plandiff
