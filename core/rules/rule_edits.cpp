#include "core/rules/rule_edits.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/rules/rules_file.h"

#include <algorithm>

namespace plandiff {
namespace {

bool sayTheSame(const Rule& first, const Rule& second) {
    const auto wordsOf = [](const Rule& rule) {
        return std::tie(rule.address, rule.path, rule.like, rule.until, rule.reason);
    };
    return wordsOf(first) == wordsOf(second);
}

std::string textWithItemReplaced(std::string_view text, std::size_t line, const std::optional<Rule>& replacement) {
    const std::vector<std::string_view> lines = split(text, '\n');
    const auto indentationOf = [&](std::size_t i) { return lines[i].find_first_not_of(' '); };
    std::size_t first = std::min(line, lines.size()) - 1;
    first -= first > 0 && trimmed(lines[first - 1]) == "-" ? 1 : 0;
    std::size_t last = first;
    for (std::size_t i = first + 1; i < lines.size(); ++i) {
        if (const std::string_view words = trimmed(lines[i]); !words.empty() && !words.starts_with('#')) {
            if (indentationOf(i) <= indentationOf(first)) {
                break;
            }
            last = i;
        }
    }
    std::vector<std::string> kept(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(first));
    const std::string written = replacement ? rulesAsYaml({*replacement}, "") : "";
    for (const std::string_view own : split(written, '\n')) {
        if (own.starts_with("  ")) {
            kept.push_back(
                concat(std::string(indentationOf(first), ' '), own.substr(2), contains(text, "\r\n") ? "\r" : ""));
        }
    }
    kept.insert(kept.end(), lines.begin() + static_cast<std::ptrdiff_t>(last + 1), lines.end());
    return join(kept, "\n");
}

} // namespace

std::string withRuleReplaced(const Source& source, const Rule& rule, const std::optional<Rule>& replacement) {
    Rules wanted = *loadRules(source);
    const auto found = std::ranges::find_if(wanted.list, [&](const Rule& other) { return sayTheSame(rule, other); });
    if (found == wanted.list.end()) {
        throw Error(ErrorKind::Unwritable, source.name, "no longer has that rule", "Reload, and try again.");
    }
    std::string text = textWithItemReplaced(source.bytes->view(), found->line, replacement);
    if (replacement) {
        *found = loadRules(sourceFromBytes("the new rule", rulesAsYaml({*replacement}, "")))->list.front();
    } else {
        wanted.list.erase(found);
    }
    try {
        const RulesPtr got = loadRules(sourceFromBytes(source.name, text));
        if (std::ranges::equal(got->list, wanted.list, sayTheSame) &&
            got->forbidden.size() == wanted.forbidden.size() && got->secret.size() == wanted.secret.size() &&
            got->shown.size() == wanted.shown.size()) {
            return text;
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the message below says more
    }
    throw Error(ErrorKind::Unwritable, source.name,
                "cannot be changed here, since that rule does not stand on lines of its own",
                "Change it in an editor.");
}

} // namespace plandiff
