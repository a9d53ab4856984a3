// Text with the parts that differ, in Qt's units, and how to shorten it without losing them.
#pragma once

#include "core/review/row.h"

#include <QFontMetricsF>
#include <QString>
#include <QTextLayout>

#include <vector>

namespace plandiff::ui {

struct Range {
    qsizetype begin = 0;
    qsizetype end = 0;
};

struct MarkedString {
    QString text;
    std::vector<Range> marks;
    std::vector<Range> anchors; ///< what to keep in view before the marks; they are not drawn
};

MarkedString toMarked(const MarkedText& source);

/// Anchors what differs on each side of the arrow in `before → after`, and the arrow.
void anchorEdit(MarkedString& text);

/// Keeps the start, the end and the first marks, with about `reach` characters around each.
MarkedString shortened(const MarkedString& source, qsizetype reach);
/// Shortened just enough to fit in `width`.
MarkedString elided(const MarkedString& source, const QFontMetricsF& metrics, qreal width);

/// Marks are bold as well as tinted, so that they do not depend on colour.
QTextCharFormat markFormat(const QColor& tint);
QList<QTextLayout::FormatRange> formatRanges(const std::vector<Range>& ranges, const QTextCharFormat& format);

} // namespace plandiff::ui
