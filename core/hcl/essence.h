// What is left of HCL without its comments and layout.
#pragma once

#include "core/hcl/lexer.h"

#include <span>
#include <string>

namespace plandiff {

/// Equal for two statements only if Terraform reads them alike. It keeps every token, and each line break that ends
/// an argument or is part of a text. It drops spaces, comments, other line breaks and the margin of a `<<-` heredoc.
std::string essenceOf(std::span<const HclToken> statement);

} // namespace plandiff
