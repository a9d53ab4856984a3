#include "core/report/markdown_text.h"

#include "core/base/text.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {
namespace {

std::size_t longestBacktickRun(std::string_view text) {
    std::size_t longest = 0;
    std::size_t run = 0;
    for (const char c : text) {
        run = c == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    return longest;
}

bool isPlainWord(std::string_view word) {
    const bool isNumber = std::ranges::all_of(word, [](char c) { return isDigit(c) || c == ',' || c == '.'; });
    return isNumber || (isAlphanumeric(word.front()) &&
                        std::ranges::all_of(word, [](char c) { return isAlphanumeric(c) || c == '-' || c == '\''; }));
}

} // namespace

std::string codeSpan(std::string_view text) {
    const std::string ticks(longestBacktickRun(text) + 1, '`');
    const std::string_view padding = ticks.size() > 1 || text.empty() ? " " : "";
    return concat(ticks, padding, text, padding, ticks);
}

std::string safeProse(std::string_view text) {
    std::string prose;
    std::string code;
    const auto endCode = [&](std::string_view after) {
        prose += code.empty() ? "" : concat(codeSpan(code), after);
        code.clear();
    };
    for (const std::string_view word : split(text, ' ')) {
        const std::size_t start = word.starts_with('(') && !contains(word.substr(1), "(") ? 1 : 0;
        const std::size_t end =
            std::max(start, word.find_last_not_of(start == 1 || !contains(word, "(") ? ".,;:)" : ".,;:") + 1);
        const std::string_view core = word.substr(start, end - start);
        if (start > 0 || isPlainWord(core)) {
            endCode(" ");
        }
        if (isPlainWord(core)) {
            prose += concat(word, " ");
            continue;
        }
        prose += word.substr(0, start);
        code += concat(code.empty() ? "" : " ", core);
        if (end < word.size()) {
            endCode(concat(word.substr(end), " "));
        }
    }
    endCode(" ");
    return std::string(trimmed(prose));
}

std::string codeFence(std::string_view language, const std::vector<std::string>& lines) {
    std::size_t ticks = 3;
    std::string body;
    for (const std::string& line : lines) {
        ticks = std::max(ticks, longestBacktickRun(line) + 1);
        body += fmt::format("  {}\n", line);
    }
    const std::string fence(ticks, '`');
    return fmt::format("  {}{}\n{}  {}\n", fence, language, body, fence);
}

} // namespace plandiff
