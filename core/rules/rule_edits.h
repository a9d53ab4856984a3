// Changes one expected difference of a rules file, and leaves its comments and all else as they are.
#pragma once

#include "core/input/source.h"
#include "core/rules/rule.h"

namespace plandiff {

/// The file's text with `replacement` in the place of `rule`, or without `rule`. Throws Error if the file or the
/// replacement is bad, if the file no longer has that rule, or if the edit would change another.
std::string withRuleReplaced(const Source& source, const Rule& rule, const std::optional<Rule>& replacement);

} // namespace plandiff
