// Reports as text. The same Report always gives the same bytes.
#pragma once

#include "core/review/report.h"
#include "core/units/folder_report.h"

#include <string>

namespace plandiff {

enum class Format { Text, Json, Markdown, Html };

/// GitHub refuses a longer comment.
inline constexpr std::size_t githubCommentLimit = 65536;

struct RenderOptions {
    bool colour = false;                            ///< text: terminal colours
    bool everyRow = false;                          ///< text and Markdown: open the folds and cut no list short
    std::size_t sizeLimit = githubCommentLimit - 1; ///< Markdown: most bytes, or 0 for no limit
};

/// For Format::Json, make the report with `strictFingerprint`.
std::string render(const Report& report, Format format, const RenderOptions& options = {});

std::string render(const FolderReport& folders, Format format, const RenderOptions& options = {});

/// One row and its children, for the clipboard.
std::string rowAsMarkdown(const Row& row);

} // namespace plandiff
