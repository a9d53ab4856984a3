// One function for each format, and what they share. Each reads masked rows and nothing else.
#pragma once

#include "core/report/render.h"

#include <span>

namespace plandiff {

std::string renderText(const Report& report, const RenderOptions& options);
std::string renderJson(const Report& report);
std::string renderJson(const FolderReport& folders);
std::string renderMarkdown(const Report& report, std::size_t sizeLimit);
std::string renderMarkdown(const Report& report, std::size_t sizeLimit, bool everyRow);
std::string renderHtml(const Report& report);

/// "✖", "≈" and so on: meaning is never carried by colour alone.
std::string_view symbolOf(Verdict verdict);
std::string_view keywordOf(Group group);

/// Rows that stand for unchanged things, which reports count and do not list.
inline bool isUnchanged(const Row& row) {
    return static_cast<bool>(row.loadChildren);
}

/// What each plan does to the resource of that row, as one phrase: "no change │ update", "create (in both)".
/// Empty for a row whose cells hold no action.
std::string actionsOf(const Row& row, bool isOfOnePlan = false);
/// The lines under the headline, each with its title.
std::vector<std::pair<std::string_view, std::string_view>> answersOf(const Report& report);
/// The right side alone, for a report of one plan.
std::span<const Side> sidesOf(const Report& report);
/// A row that shows values side by side, and not an action.
inline bool showsValues(const Row& row) {
    return row.kind == RowKind::Attribute ||
           (row.kind == RowKind::Fold && hasCells(row) && !row.cells.left.action && !row.cells.right.action);
}
/// Whether a short report shows the row. It never shows what is loaded on request.
inline bool isShown(const Row& row, bool everyRow) {
    return (everyRow || !row.onRequest) &&
           !(isUnchanged(row) && (row.kind == RowKind::Fold || row.kind == RowKind::Group));
}

/// Escapes what a CI runner would obey: `::command` at the start of a line, and `##[command]` anywhere.
std::string defuseCommands(std::string_view text);

} // namespace plandiff
