// Builds rich text through a cursor, so that no plan text is ever parsed as markup.
#pragma once

#include "ui/support/marked_string.h"
#include "ui/theme/colours.h"

#include <QTextCursor>

class QTextTable;

namespace plandiff::ui {

class DocumentWriter {
public:
    enum class Style { Plain, Strong, Muted, Code, LineNumber };

    /// Unless `isComplete`, long texts and tables are cut to what lays out within a frame or two.
    DocumentWriter(QTextDocument& document, bool isComplete);

    void paragraph();
    void text(const MarkedString& content, Style style = Style::Plain, const QColor& marks = {});
    void text(std::string_view content, Style style = Style::Plain);
    void coloured(std::string_view content, Tone tone);

    /// Widths are percentages. Cells are then filled row by row.
    void beginTable(std::size_t rows, const std::vector<int>& widths);
    void nextCell(const QColor& background = {});
    void endTable();

    /// How many of `count` rows to write.
    std::size_t rowsToShow(std::size_t count);
    bool hasCut() const { return m_hasCut; }

private:
    QTextCharFormat formatOf(Style style) const;

    QTextCursor m_cursor;
    QFont m_font;
    QTextTable* m_table = nullptr;
    int m_nextCell = 0;
    bool m_isComplete;
    bool m_hasCut = false;
    bool m_isAtEmptyBlock = true;
};

} // namespace plandiff::ui
