// Why a value is hidden. docs/secrets.md has a section for each reason.
#pragma once

#include <cstdint>

namespace plandiff {

struct Rule;

enum class SecretReason : std::uint8_t {
    None,             ///< it is shown
    Mark,             ///< a plan or the schema marks it, or it is or feeds what is declared sensitive or ephemeral
    Rule,             ///< a rule under `secret` covers it
    Name,             ///< it is named like a credential, by its key or by the text around it
    Form,             ///< it has the form of a private key, a token or a signed address
    ProviderArgument, ///< it is written in a provider block
    Unplanned,        ///< it is written in a resource block and reaches no planned value
    OnlyHiddenUses,   ///< it is an input that reaches only hidden places
    Copy,             ///< the same text is secret somewhere else
    Unproven,         ///< the plan was read with no tool, and it could lack its mark
    Unchecked,        ///< it is too large or too deeply nested to be searched
    OldPlan,          ///< a plan is from before Terraform 0.15, and has no marks
    Request,          ///< all values were to be hidden
};

struct Concealment {
    SecretReason reason = SecretReason::None;
    const Rule* rule = nullptr; ///< with `SecretReason::Rule`; it lives as long as the Masker

    explicit operator bool() const { return reason != SecretReason::None; }
};

} // namespace plandiff
