// Splits the tokens of a body into its arguments and blocks.
#pragma once

#include "core/hcl/lexer.h"

#include <optional>
#include <span>
#include <string>

namespace plandiff {

using HclTokens = std::span<const HclToken>;

/// A space, a comment or a line break.
bool isBlank(const HclToken& token);

/// Each argument or block of `body`, whose own tokens are at `depth`, without the blanks around it.
std::vector<HclTokens> statementsOf(HclTokens body, std::size_t depth);

struct HclBlock {
    std::vector<std::string> words; ///< its type and labels
    HclTokens head;                 ///< with the brace that opens
    std::vector<HclTokens> statements;
};

/// Nothing unless all of the statement is a block.
std::optional<HclBlock> blockOf(HclTokens statement);

/// The expression of `name = expression`. Empty for any other statement.
HclTokens expressionOf(HclTokens statement);

} // namespace plandiff
