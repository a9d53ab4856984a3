#include "core/base/unicode.h"
#include "core/report/formats.h"
#include "core/units/folder_review.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace plandiff {

namespace {

/// Past our own colour codes, and all that a runner trims: white space of any script.
std::size_t endOfIndentation(std::string_view line) {
    for (std::size_t at = 0; at < line.size();) {
        const std::size_t start = at;
        const char32_t c = nextCharacter(line, at);
        if (c == 0x1b) {
            at = std::min(line.find('m', at), line.size() - 1) + 1;
        } else if (c > ' ' && (c < 0x2000 || c > 0x200a) &&
                   std::u32string_view(U"\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000").find(c) ==
                       std::u32string_view::npos) {
            return start;
        }
    }
    return line.size();
}

} // namespace

std::string_view symbolOf(Verdict verdict) {
    constexpr std::array<std::string_view, 4> symbols{"✔", "✔", "▲", "✖"};
    return symbols.at(static_cast<std::size_t>(verdict));
}

std::string_view keywordOf(Group group) {
    constexpr std::array<std::string_view, 12> keywords{"units",  "risks",    "causes",  "callouts",
                                                        "shared", "changes",  "context", "saved",
                                                        "both",   "expected", "order",   "unchanged"};
    return keywords.at(static_cast<std::size_t>(group));
}

std::span<const Side> sidesOf(const Report& report) {
    return std::span(bothSides).subspan(report.isOfOnePlan ? 1 : 0);
}

std::string defuseCommands(std::string_view text) {
    if (!contains(text, "::") && !contains(text, "##")) {
        return std::string(text);
    }
    std::string safe;
    for (const std::string_view line : split(text, '\n')) {
        const std::size_t indent = endOfIndentation(line);
        const bool isCommand = line.substr(indent).starts_with("::");
        safe += isCommand ? concat(line.substr(0, indent), "\\u003a", line.substr(indent + 1)) : std::string(line);
        safe += '\n';
    }
    safe.pop_back();
    for (const std::string_view command : {"[", "vso[", "teamcity["}) {
        safe = replaced(safe, concat("##", command), concat("#\\u0023", command));
    }
    return safe;
}

std::string render(const Report& report, Format format, const RenderOptions& options) {
    switch (format) {
    case Format::Json:
        return renderJson(report);
    case Format::Markdown:
        return renderMarkdown(report, options);
    case Format::Html:
        return defuseCommands(renderHtml(report));
    case Format::Text:
        break;
    }
    return defuseCommands(renderText(report, options));
}

std::string render(const FolderReport& folders, Format format, const RenderOptions& options) {
    return format == Format::Json ? renderJson(folders) : render(reviewOf(folders), format, options);
}

} // namespace plandiff
