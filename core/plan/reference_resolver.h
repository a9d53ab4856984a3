// Which symbol a chain of names stands for.
#pragma once

#include "core/plan/references.h"
#include "core/plan/traversal.h"

namespace plandiff {

/// Gives the block of that name in a module, or null.
using FindBlock = std::function<const Symbol*(const SymbolModule&, Symbol::Kind, std::string_view name)>;

/// Of a traversal in the expression of `user`. Its target is null if it names nothing, as the iterator of a `for` does.
Reference resolveTraversal(const Traversal& traversal, const Symbol& user, const FindBlock& find);

/// Those of a JSON plan's expression, or of all the expressions in its nested blocks.
std::vector<Reference> resolveExpression(json::Value expression, const Symbol& user, const FindBlock& find);

} // namespace plandiff
