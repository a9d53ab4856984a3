// Rule 7: what is a credential by its form, whatever it is called and whether or not it is marked.
#pragma once

#include "core/base/text.h"

namespace plandiff {

/// Private-key blocks, tokens with a well-known prefix, signed and webhook addresses, and the data of a Kubernetes
/// Secret in text that does not parse.
std::vector<Span> findCredentialsByForm(std::string_view text);

} // namespace plandiff
