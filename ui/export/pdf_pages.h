// Lays text out in columns over as many pages as it needs. Lines wrap anywhere and a page ends between two of
// them, so nothing is clipped. Usable off the GUI thread.
#pragma once

#include "ui/support/marked_string.h"

#include <QPainter>

class QPdfWriter;

namespace plandiff::ui {

struct PdfCell {
    MarkedString content;
    qreal left = 0; ///< as fractions of the page's width
    qreal right = 1;
    QFont font;
    QColor ink;
    QColor marks;
};

struct PdfRow {
    std::vector<PdfCell> cells;
    QColor background;
    bool isRuled = false;  ///< has a line above it
    int headingLevels = 0; ///< 1 for a heading, which does not end a page; 2 if another may follow it
};

class PdfPages {
public:
    PdfPages(QPdfWriter& writer, const QFont& footerFont);

    void add(const PdfRow& row);
    void skip(qreal points);
    /// Adds the row, and repeats it at the top of each later page.
    void beginTable(PdfRow header);

private:
    void writeFooter();
    void nextPage();
    qreal toPixels(qreal points) const;

    QPdfWriter& m_writer;
    QPainter m_painter;
    QFont m_footerFont;
    PdfRow m_header;
    qreal m_bottom;
    qreal m_y = 0;
    int m_page = 1;
};

} // namespace plandiff::ui
