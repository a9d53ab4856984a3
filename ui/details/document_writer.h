// Builds rich text through a cursor, so that no plan text is ever parsed as markup.
#pragma once

#include "ui/support/marked_string.h"
#include "ui/theme/colours.h"

#include <QTextCursor>

class QTextTable;

namespace plandiff::ui {

class DocumentWriter {
public:
    enum class Style { Plain, Strong, Muted, Code };

    explicit DocumentWriter(QTextDocument& document);

    void paragraph();
    /// Cut to what lays out within a frame or two.
    void text(const MarkedString& content, Style style = Style::Plain);
    void text(std::string_view content, Style style = Style::Plain);
    void coloured(std::string_view content, Tone tone);

    /// Widths are percentages. Cells are then filled row by row.
    void beginTable(std::size_t rows, const std::vector<int>& widths);
    void nextCell(const QColor& background = {});
    void endTable();

private:
    QTextCharFormat formatOf(Style style) const;

    QTextCursor m_cursor;
    QFont m_font;
    QTextTable* m_table = nullptr;
    int m_nextCell = 0;

    bool m_isAtEmptyBlock = true;
};

} // namespace plandiff::ui
