// Plan text in Markdown. It goes into code spans and fences, the only places where GitHub acts on nothing:
// a backslash stops markup, but not a mention or a link.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace plandiff {

std::string codeSpan(std::string_view text);
/// Prose with plan text in it: every word that is more than letters and sentence punctuation becomes code.
std::string safeProse(std::string_view text);
/// Indented to lie in a list item.
std::string codeFence(std::string_view language, const std::vector<std::string>& lines);

} // namespace plandiff
