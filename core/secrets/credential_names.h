// What a name says about the value under it.
#pragma once

#include "core/base/text.h"

namespace plandiff {

/// `password`, `DB_PASSWORD`, `clientSecret`, `private_key_pem`; not `token_ttl` or `secret_name`.
bool isCredentialName(std::string_view name);

/// A member of a credential that only says which one it is, such as `secret_name`.
bool isLabelName(std::string_view name);
/// A provider argument that is plainly no secret, such as `region`.
bool isHarmlessProviderArgument(std::string_view name);

/// Credentials spelt out inside text: the password in a URL, and what is assigned to a credential's name.
std::vector<Span> findInlineCredentials(std::string_view text);

} // namespace plandiff
