#include "ui/details/document_writer.h"

#include "ui/support/strings.h"

#include <utility>

#include <QTextTable>

namespace plandiff::ui {
namespace {

// Qt lays out 1,000 wrapped characters in about 1 ms.
constexpr qsizetype mostCharacters = 12'000;

} // namespace

DocumentWriter::DocumentWriter(QTextDocument& document) : m_cursor(&document), m_font(document.defaultFont()) {
    QTextOption option;
    option.setTextDirection(Qt::LeftToRight);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    document.setDefaultTextOption(option);
    document.setUndoRedoEnabled(false);
    document.setDocumentMargin(12);
}

void DocumentWriter::paragraph() {
    if (!std::exchange(m_isAtEmptyBlock, true)) {
        QTextBlockFormat format;
        format.setTopMargin(4);
        m_cursor.insertBlock(format);
    }
}

QTextCharFormat DocumentWriter::formatOf(Style style) const {
    QTextCharFormat format;
    format.setFont(style == Style::Code ? codeFont(m_font) : m_font);
    format.setFontWeight(style == Style::Strong ? QFont::Bold : QFont::Normal);
    format.setForeground(colour(style == Style::Muted ? Tone::Muted : Tone::Text));
    return format;
}

void DocumentWriter::text(const MarkedString& content, Style style) {
    const MarkedString shown = content.text.size() > mostCharacters ? shortened(content, mostCharacters / 4) : content;
    const QTextCharFormat plain = formatOf(style);
    QTextCharFormat marked = plain;
    marked.merge(markFormat(markTint()));
    qsizetype done = 0;
    for (const Range& mark : shown.marks) {
        m_cursor.insertText(shown.text.mid(done, mark.begin - done), plain);
        m_cursor.insertText(shown.text.mid(mark.begin, mark.end - mark.begin), marked);
        done = mark.end;
    }
    m_cursor.insertText(shown.text.mid(done), plain);
    m_isAtEmptyBlock = false;
}

void DocumentWriter::text(std::string_view content, Style style) {
    text({toQt(content)}, style);
}

void DocumentWriter::coloured(std::string_view content, Tone tone) {
    QTextCharFormat format = formatOf(Style::Strong);
    format.setForeground(colour(tone));
    m_cursor.insertText(toQt(content), format);
    m_isAtEmptyBlock = false;
}

void DocumentWriter::beginTable(std::size_t rows, const std::vector<int>& widths) {
    QTextTableFormat format;
    QList<QTextLength> constraints;
    for (const int width : widths) {
        constraints << QTextLength(QTextLength::PercentageLength, width);
    }
    format.setColumnWidthConstraints(constraints);
    format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
    format.setBorder(0);
    format.setCellSpacing(0);
    format.setTopMargin(8);
    m_table = m_cursor.insertTable(static_cast<int>(rows), static_cast<int>(widths.size()), format);
    m_nextCell = 0;
}

void DocumentWriter::nextCell(const QColor& background) {
    QTextTableCell cell = m_table->cellAt(m_nextCell / m_table->columns(), m_nextCell % m_table->columns());
    ++m_nextCell;
    QTextTableCellFormat format;
    format.setPadding(2);
    format.setLeftPadding(6);
    format.setRightPadding(6);
    if (background.isValid()) {
        format.setBackground(background);
    }
    cell.setFormat(format);
    m_cursor = cell.firstCursorPosition();
    // So that code sits on the same baseline as the words in the next cell.
    QTextBlockFormat block;
    block.setLineHeight(QFontMetricsF(m_font).height(), QTextBlockFormat::MinimumHeight);
    m_cursor.setBlockFormat(block);
    m_isAtEmptyBlock = true;
}

void DocumentWriter::endTable() {
    m_cursor.movePosition(QTextCursor::End);
    m_isAtEmptyBlock = true;
}

} // namespace plandiff::ui
