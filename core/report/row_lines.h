// Rows as indented lines, for the text report and for the code blocks of the Markdown report.
#pragma once

#include "core/report/terminal.h"

namespace plandiff {

struct LaidLine {
    std::size_t indent = 0;
    Line line;
    char sign = ' '; ///< `-` for the left plan or what goes, and `+` for the right plan or what comes
    std::size_t hanging = 4;
    std::size_t columns = Terminal::mostColumns; ///< 0 for a line that must stay in one piece, to be copied
};

class RowLines {
public:
    enum class Style : std::uint8_t { Columns /* `left │ right` */, Signs /* a line for each side */ };

    RowLines(Style style, bool everyRow) : m_style(style), m_everyRow(everyRow) {}

    /// The row's own line, and all below it.
    void addRow(const Row& row, std::size_t indent, std::size_t labelWidth = 0);
    /// All but the row's name and notes, which the caller has written.
    void addBody(const Row& row, std::size_t indent);

    bool shows(const Row& row) const { return !row.isSame && (m_everyRow || !row.onRequest); }

    std::vector<LaidLine> lines;
    bool closedAny = false; ///< there is more for one who asks for all

private:
    struct Listed {
        const Row* row;
        std::size_t start; ///< of its label within its path
    };

    const Row* soleValueOf(const Row& subject);
    void addChildren(const Row& parent, std::size_t indent);
    void addListed(const Rows& rows, std::size_t start, std::size_t indent);
    void list(const Rows& rows, std::size_t start, std::vector<Listed>& listed);
    void addSubject(const Row& row, std::size_t indent);
    void addInstances(const Row& fold, std::size_t indent);
    void addCallout(const Row& row, std::size_t indent);
    void addValue(const Row& row, const Line& label, std::size_t indent, std::size_t labelWidth);
    void addCells(const Line& label, const PerSide<MarkedText>& cells, const Row& row, std::size_t indent,
                  std::size_t labelWidth);
    void addParts(const Row& row, const Line& label, std::size_t indent);
    void addTextLines(const Row& row, std::size_t indent);
    void addChangedLines(const Row& row, std::span<const LinePair> pairs, std::size_t indent);
    void add(std::size_t indent, Line line, char sign = ' ') {
        lines.push_back({indent, std::move(line), sign == ' ' ? m_sign : sign});
    }

    Style m_style;
    bool m_everyRow;
    char m_sign = ' '; ///< of the whole value whose parts are being added
    bool m_hasNoteBeenWritten = false;
};

/// Whether a report lays the row's value out part by part. One of a line or two reads best as it is, and so does a list
/// of scalars of any length.
bool opensToParts(const Row& row);

/// All that stands beside a row in a report that has no badges.
std::string remarksOn(const Row& row);

} // namespace plandiff
