// One function for each format, and what they share. Each reads masked rows and their wording, and nothing else.
#pragma once

#include "core/report/render.h"
#include "core/wording/wording.h"

#include <span>

namespace plandiff {

std::string renderText(const Report& report, const RenderOptions& options);
std::string renderJson(const Report& report);
std::string renderJson(const FolderReport& folders);
std::string renderMarkdown(const Report& report, const RenderOptions& options);
std::string renderHtml(const Report& report);

/// "✖", "≈" and so on: meaning is never carried by colour alone.
std::string_view symbolOf(Verdict verdict);
std::string_view keywordOf(Group group);

/// The right side alone, for a report of one plan.
std::span<const Side> sidesOf(const Report& report);

/// Escapes what a CI runner would obey: `::command` at the start of a line, and `##[command]` anywhere.
std::string defuseCommands(std::string_view text);

} // namespace plandiff
