#include "ui/export/pdf_pages.h"

#include "ui/support/strings.h"
#include "ui/theme/colours.h"

#include <QPdfWriter>

#include <deque>

#include <fmt/format.h>

namespace plandiff::ui {
namespace {

// In points.
constexpr qreal sidePadding = 4;
constexpr qreal rowPadding = 2;
constexpr qreal footerHeight = 20;
constexpr qreal roomAfterHeading = 44;

void wrap(QTextLayout& layout, const PdfCell& cell, qreal width) {
    QTextOption option;
    option.setTextDirection(Qt::LeftToRight);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.setFormats(formatRanges(cell.content.marks, markFormat(cell.marks)));
    layout.setCacheEnabled(true);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
    }
    layout.endLayout();
}

} // namespace

PdfPages::PdfPages(QPdfWriter& writer, const QFont& footerFont)
    : m_writer(writer), m_painter(&writer), m_footerFont(footerFont),
      m_bottom(writer.height() - toPixels(footerHeight)) {
    writeFooter();
}

qreal PdfPages::toPixels(qreal points) const {
    return points * m_writer.resolution() / 72;
}

void PdfPages::add(const PdfRow& row) {
    const qreal width = m_writer.width();
    std::deque<QTextLayout> layouts;
    int lineCount = 0;
    qreal ascent = 0;
    qreal descent = 0;
    for (const PdfCell& cell : row.cells) {
        QTextLayout& layout = layouts.emplace_back(cell.content.text, QFont(cell.font, &m_writer), &m_writer);
        wrap(layout, cell, (cell.right - cell.left) * width - 2 * toPixels(sidePadding));
        lineCount = std::max(lineCount, layout.lineCount());
        for (int i = 0; i < layout.lineCount(); ++i) {
            ascent = std::max(ascent, layout.lineAt(i).ascent());
            descent = std::max(descent, layout.lineAt(i).descent());
        }
    }
    const qreal lineHeight = ascent + descent;
    const qreal padding = toPixels(rowPadding);
    if (m_y + std::min(lineCount, 3) * lineHeight + 2 * padding + row.headingLevels * toPixels(roomAfterHeading) >
        m_bottom) {
        nextPage();
    }
    for (int i = 0; i < lineCount; ++i) {
        if (m_y + lineHeight > m_bottom) {
            nextPage();
        }
        const qreal above = i == 0 ? padding : 0;
        const qreal height = above + lineHeight + (i + 1 == lineCount ? padding : 0);
        if (row.background.isValid()) {
            m_painter.fillRect(QRectF(0, m_y, width, height), row.background);
        }
        if (row.isRuled && i == 0) {
            m_painter.fillRect(QRectF(0, m_y, width, toPixels(0.4)), colour(Tone::Border, Shade::Light));
        }
        for (std::size_t column = 0; column < layouts.size(); ++column) {
            if (i < layouts[column].lineCount()) {
                const QTextLine line = layouts[column].lineAt(i);
                m_painter.setPen(row.cells[column].ink);
                line.draw(&m_painter, {row.cells[column].left * width + toPixels(sidePadding),
                                       m_y + above + ascent - line.ascent()});
            }
        }
        m_y += height;
    }
}

void PdfPages::skip(qreal points) {
    m_y += toPixels(points);
}

void PdfPages::beginTable(PdfRow header) {
    add(header);
    m_header = std::move(header);
}

void PdfPages::writeFooter() {
    m_painter.setFont(m_footerFont);
    m_painter.setPen(colour(Tone::Muted, Shade::Light));
    m_painter.drawText(QRect(0, 0, m_writer.width(), m_writer.height()), Qt::AlignBottom | Qt::AlignRight,
                       toQt(fmt::format("plandiff · page {}", m_page)));
}

void PdfPages::nextPage() {
    m_writer.newPage();
    ++m_page;
    m_y = 0;
    writeFooter();
    add(m_header);
}

} // namespace plandiff::ui
