// Finds all the text in one plan that is secret by a mark, a declaration or a name.
#pragma once

#include "core/secrets/secrecy.h"
#include "core/secrets/source_values.h"

namespace plandiff {

struct CollectedSecrets {
    std::vector<json::Value> scalars;
    std::vector<std::string_view> keys;
    std::vector<std::string> decoded; ///< from inside strings
};

/// What is secret by its name alone, in those `copies` and in all of the plan that is no resource.
CollectedSecrets collectCredentials(const Plan& plan, const std::vector<ResourceCopy>& copies,
                                    const SourceValues& sources);

/// What marks and declarations in either plan make secret in this one.
CollectedSecrets collectMarked(const Plan& plan, const std::vector<ResourceCopy>& copies, const SourceValues& sources,
                               const MarkIndex& marks, const Schema* schema);

} // namespace plandiff
