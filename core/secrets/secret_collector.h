// Finds all the text in one plan that is secret by a mark, a declaration or a name.
#pragma once

#include "core/secrets/collected_secrets.h"
#include "core/secrets/secrecy.h"

namespace plandiff {

/// What is secret by its name alone, in those `copies` and in all of the plan that is no resource.
void collectCredentials(const SearchedPlan& searched, const std::vector<ResourceCopy>& copies, CollectedSecrets& found);

/// What marks and declarations in either plan make secret in this one.
void collectMarked(const SearchedPlan& searched, const MarkIndex& marks, const Schema* schema, CollectedSecrets& found);

} // namespace plandiff
