// What an HCL expression says without being evaluated.
#pragma once

#include "core/saved/hcl_lexer.h"

#include <span>
#include <string>

namespace plandiff {

/// As JSON text, with null for each part that is computed.
std::string constantText(std::span<const HclToken> expression);

} // namespace plandiff
