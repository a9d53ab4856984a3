// What the outlines of both syntaxes share.
#pragma once

#include "core/hcl/outline.h"

namespace plandiff {

/// An item of the top-level block with that type and those labels. It has no name, lines or essence yet.
SourceItem itemOfBlock(const SourceFile& file, std::vector<std::string> words);

/// `locals` and `terraform`: it means nothing how their arguments are spread over blocks.
bool isSpreadFreely(const std::vector<std::string>& words);

void addPiece(SourceItem& item, std::size_t line, HclToken::Kind kind, std::string_view text);

/// `text` is that of `file`, without a byte order mark.
std::vector<SourceItem> outlineOfJson(const SourceFile& file, std::string_view text);

} // namespace plandiff
