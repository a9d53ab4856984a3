// Where the secrets of a configuration come from. From each place that is declared secret it goes up the reference
// graph, for as long as a value is passed on unchanged.
#pragma once

#include "core/plan/plan.h"
#include "core/plan/references.h"
#include "core/plan/schema.h"

namespace plandiff {

struct SecretFlow {
    struct Named {
        std::string_view name;
        json::Value value;
    };

    /// Those that are declared sensitive or ephemeral, or are passed whole to such a one, to a write-only argument, to
    /// a provider's credential or to `sensitive`.
    std::vector<const Symbol*> variables;
    /// The constants and the parts of variables that are passed so.
    std::vector<json::Value> values;
    /// The constants that only a saved plan's files hold: of variables, locals, outputs and module arguments.
    std::vector<Named> named;
    std::vector<std::shared_ptr<const json::Document>> owners;
};

/// Borrows from `plan`.
SecretFlow followSecrets(const Plan& plan, const Schema* schema);

/// Of a variable or an output: it is sensitive or ephemeral.
bool isDeclaredSecret(const Symbol& symbol);

/// What the text `var.a.b` or `module.m[local.k].id` in the expression of `user` refers to. Its target may be null.
Reference referenceIn(const Symbol& user, std::string_view text);

} // namespace plandiff
