// A resource or a value as side-by-side text in Qt's units, and its division into rows of equal height.
#pragma once

#include "core/report/source_text.h"
#include "core/report/whole_text.h"
#include "ui/support/marked_string.h"

#include <set>

namespace plandiff::ui {

struct ShownLine {
    PerSide<std::optional<MarkedString>> sides;
    bool differs = false;
    bool isFocus = false;   ///< of the selected row
    bool isContext = false; ///< far from all that matters, and so folded until asked for
};

struct ShownText {
    PerSide<QString> titles;
    std::vector<ShownLine> lines;
    bool isSource = false;
};

/// `focus` is the label of the lines to point out. The cost grows with the text, so call it off the GUI thread.
ShownText toShown(const WholeText& text, std::string_view focus);

/// With the numbers of its lines.
ShownText toShown(const SourceText& source, const PerSide<QString>& titles);

/// One row on the screen: a part of a wrapped line, or a run of folded lines.
struct Slice {
    int line = 0;
    int part = 0;
    int folded = 0;
};

/// `unfolded` holds the first line of each run that the user has opened.
std::vector<Slice> slicesOf(const ShownText& text, qsizetype columns, const std::set<int>& unfolded);
MarkedString partOf(const MarkedString& line, int part, qsizetype columns);

} // namespace plandiff::ui
