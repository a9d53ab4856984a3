// A data source such as cloudinit_config passes a secret on with no mark. Its text gives the copy away, but only that
// of the new value: when the secret is rotated, nothing else in the plan knows the old one, which is still in use.
#pragma once

#include "core/plan/plan.h"
#include "core/secrets/secret_text.h"

namespace plandiff {

/// The stretches of unmarked text that the plan replaces by one of `secrets`.
std::vector<std::string> findFormerSecrets(const Plan& plan, const SecretText& secrets);

} // namespace plandiff
