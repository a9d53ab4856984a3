// Reading and writing rules files.
#pragma once

#include "core/input/source.h"
#include "core/rules/rule.h"

namespace plandiff {

inline constexpr std::size_t mostRulesBytes = std::size_t{1} << 20U;

/// Throws Error, which names the line and the cause.
RulesPtr loadRules(const Source& source);

/// A whole file, with `comment` as its first line.
std::string rulesAsYaml(const std::vector<Rule>& rules, std::string_view comment);

/// The file's text with one more rule, and all else as it was. Throws Error if the file or the rule is bad.
std::string withRuleAppended(const Source& source, const Rule& rule);

} // namespace plandiff
