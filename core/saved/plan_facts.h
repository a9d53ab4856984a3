// Gathers the SavedFacts from the members of a saved plan.
#pragma once

#include "core/plan/saved_facts.h"
#include "core/saved/archive.h"
#include "core/saved/message.h"

namespace plandiff {

/// Takes the fields that it reads out of `plan`. Throws BadEncoding or json::ParseError.
SavedFacts takeFacts(const ArchiveMembers& members, Message& plan);

/// Throws Error if the configuration files hold far more than any that pack to the size of `source` should.
void refuseSwollenSources(const ArchiveMembers& members, const Source& source);

/// Empty if there is no such member.
std::string_view memberOf(const ArchiveMembers& members, std::string_view name);

} // namespace plandiff
