// A saved plan leaves defaults, locals and `sensitive` flags in its .tf files. This finds the values that they give.
#pragma once

#include "core/plan/plan.h"

namespace plandiff {

struct SourceValues {
    struct Named {
        std::string name;
        json::Value value;
    };

    /// Of what is declared sensitive or ephemeral, or is passed to that, to a write-only argument or to a provider's
    /// credential.
    std::vector<json::Value> secret;
    /// Of all variables, locals, outputs and module arguments.
    std::vector<Named> named;
    std::vector<std::unique_ptr<json::Document>> owners;
};

/// Empty for a JSON plan. Borrows from `plan`.
SourceValues valuesInSources(const Plan& plan);

} // namespace plandiff
