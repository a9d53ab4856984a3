#include "core/wording/hidden.h"

#include "core/review/hidden_reason.h"

namespace plandiff {
namespace {

std::string_view reasonForHiding(SecretReason reason) {
    switch (reason) {
    case SecretReason::Mark:
        return "it is marked sensitive, or is passed to something that is";
    case SecretReason::Rule:
        return "the rules file lists it under secret";
    case SecretReason::Name:
        return "it is named like a credential";
    case SecretReason::Form:
        return "it looks like a private key, a token or a signed address";
    case SecretReason::ProviderArgument:
        return "it is written in a provider block";
    case SecretReason::Unplanned:
        return "it is written in the code and reaches no planned value";
    case SecretReason::OnlyHiddenUses:
        return "all that uses it is hidden";
    case SecretReason::Copy:
        return "the same text is secret somewhere else";
    case SecretReason::Unproven:
        return "a saved plan that is not converted could lack its sensitive mark";
    case SecretReason::Unchecked:
        return "it is too large or too deeply nested to be searched for secrets";
    case SecretReason::OldPlan:
        return "a plan from before Terraform 0.15 has no sensitive marks";
    case SecretReason::Request:
        return "all values were to be left out";
    case SecretReason::None:
        break;
    }
    return "it could hold a secret";
}

} // namespace

std::string whyHiddenInWords(const Row& row) {
    return row.sensitive ? concat("hidden, since ", reasonForHiding(whyHidden(row))) : "";
}

} // namespace plandiff
