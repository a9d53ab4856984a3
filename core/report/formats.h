// One function for each format, and what they share. Each reads masked rows and nothing else.
#pragma once

#include "core/report/render.h"

namespace plandiff {

std::string renderText(const Report& report, const RenderOptions& options);
std::string renderJson(const Report& report);
std::string renderMarkdown(const Report& report, std::size_t sizeLimit);
std::string renderHtml(const Report& report);

/// "✖", "≈" and so on: meaning is never carried by colour alone.
std::string_view symbolOf(Verdict verdict);
std::string_view keywordOf(Group group);

/// Rows that stand for unchanged things, which reports count and do not list.
inline bool isUnchanged(const Row& row) {
    return static_cast<bool>(row.loadChildren);
}

/// Escapes what a CI runner would obey: `::command` at the start of a line, and `##[command]` anywhere.
std::string defuseCommands(std::string_view text);

} // namespace plandiff
