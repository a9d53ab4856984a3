// What an HCL expression says without being evaluated.
#pragma once

#include "core/hcl/lexer.h"

#include <span>
#include <string>

namespace plandiff {

/// As JSON text, with null for each part that is computed. Values of which one is chosen become a list.
std::string constantText(std::span<const HclToken> expression);

/// The same shape with what is passed on unchanged in place of the constants, as .tf.json writes it: `"${var.x}"`.
std::string referencesText(std::span<const HclToken> expression);

} // namespace plandiff
