#pragma once

#include "core/base/text.h"

namespace plandiff {

/// Credentials spelt out inside text: the password in a URL, and what is assigned to a credential's name.
std::vector<Span> findInlineCredentials(std::string_view text);

} // namespace plandiff
