#include "ui/details/row_details.h"

#include "ui/models/row_text.h"
#include "ui/support/strings.h"

#include <span>

#include <fmt/format.h>

namespace plandiff::ui {
namespace {

using Style = DocumentWriter::Style;

void writeTitle(DocumentWriter& writer, const Row& row) {
    if (row.advice) {
        writer.coloured(capitalized(titleOf(*row.advice)) + "   ", lookOf(row.group).tone);
        writer.text(concat(row.label, row.path.empty() ? "" : "  ›  ", formatPath(row.path)), Style::Strong);
        return;
    }
    if (!row.address.empty() && !contains(row.label, row.address)) {
        writer.text(concat(row.address, "  ›  "), Style::Muted);
    }
    writer.text(row.label, Style::Strong);
    if (!row.note.empty()) {
        writer.paragraph();
        writer.text(capitalized(row.note));
    }
    if (row.kind == RowKind::Group || (row.group == Group::Order && row.kind == RowKind::List)) {
        writer.paragraph();
        writer.text(meaningOf(row.group), Style::Muted);
    }
}

void writeSideTitles(DocumentWriter& writer, bool eachHasMargin) {
    for (const Side side : bothSides) {
        if (side == Side::Left || eachHasMargin) {
            writer.nextCell(colour(Tone::Window));
        }
        writer.nextCell(colour(Tone::Window));
        writer.text(side == Side::Left ? "Left plan" : "Right plan", Style::Muted);
    }
}

/// A summary's marks, placed on the full value if the summary holds it whole.
MarkedText withMarksOf(const MarkedText& summary, const std::string& value, bool isAfter) {
    MarkedText result{value, {}};
    const std::size_t start = isAfter ? summary.text.rfind(value) : summary.text.find(value);
    for (const Span& mark : summary.marks) {
        if (start != std::string::npos && mark.begin >= start && mark.end <= start + value.size()) {
            result.marks.push_back({mark.begin - start, mark.end - start});
        }
    }
    return result;
}

void writeValues(DocumentWriter& writer, const PerSide<Cell>& cells) {
    const bool hasBefore = cells.left.before || cells.right.before;
    writer.beginTable(hasBefore ? 3 : 2, {8, 46, 46});
    writeSideTitles(writer, false);
    for (const bool isAfter : {false, true}) {
        if (!isAfter && !hasBefore) {
            continue;
        }
        writer.nextCell();
        writer.text(isAfter ? (hasBefore ? "After" : "Value") : "Before", Style::Muted);
        for (const Side side : bothSides) {
            writer.nextCell();
            if (const auto& value = isAfter ? cells[side].after : cells[side].before) {
                writer.text(toMarked(withMarksOf(cells[side].summary, *value, isAfter)), Style::Code, markTint(side));
            } else {
                writer.text("—", Style::Muted);
            }
        }
    }
    writer.endTable();
}

void writeLine(DocumentWriter& writer, const LinePair& pair, Side side) {
    const std::optional<DiffLine>& line = pair.lines[side];
    QColor background = pair.skipped > 0 ? colour(Tone::Window) : QColor();
    if (pair.changed && line) {
        background = tint(side == Side::Left ? Tone::Red : Tone::Green, 0.09F);
    }
    writer.nextCell(background);
    if (line) {
        const std::string_view sign = side == Side::Left ? " −" : " +";
        writer.text(fmt::format("{}{}", line->number, pair.changed ? sign : ""), Style::LineNumber);
    }
    writer.nextCell(background);
    if (line) {
        writer.text(toMarked(line->content), Style::Code, markTint(side));
    } else if (pair.skipped > 0) {
        writer.text(concat("⋯ ", counted(pair.skipped, "equal line")), Style::Muted);
    }
}

void writeLines(DocumentWriter& writer, const std::vector<LinePair>& lines) {
    const auto shown = std::span(lines).first(writer.rowsToShow(lines.size()));
    writer.beginTable(1 + shown.size(), {6, 44, 6, 44});
    writeSideTitles(writer, true);
    for (const LinePair& pair : shown) {
        writeLine(writer, pair, Side::Left);
        writeLine(writer, pair, Side::Right);
    }
    writer.endTable();
}

void writeAdvice(DocumentWriter& writer, const Advice& advice) {
    const std::array<std::pair<std::string_view, std::string_view>, 3> parts{
        {{"Evidence", advice.evidence}, {"Likely cause", advice.cause}, {"What to do", advice.cure}}};
    writer.beginTable(parts.size(), {11, 89});
    for (const auto& [title, words] : parts) {
        writer.nextCell();
        writer.text(title, Style::Muted);
        writer.nextCell();
        writer.text(words);
    }
    if (!advice.snippet.empty()) {
        writer.paragraph();
        writer.text(join(advice.snippet, "\n"), Style::Code);
    }
    writer.endTable();
}

/// The row's own summaries if it has any, then those of its children.
void writeSummaries(DocumentWriter& writer, const Row& row) {
    std::vector<const Row*> rows;
    if (hasCells(row)) {
        rows.push_back(&row);
    }
    if (row.kind != RowKind::Group) {
        for (const Row& child : std::span(row.children).first(writer.rowsToShow(row.children.size()))) {
            if (hasCells(child)) {
                rows.push_back(&child);
            }
        }
    }
    if (rows.empty()) {
        return;
    }
    writer.beginTable(1 + rows.size(), {34, 33, 33});
    writeSideTitles(writer, false);
    for (const Row* each : rows) {
        writer.nextCell();
        if (each != &row) {
            writer.text(each->label);
        } else if (row.cells.left.action || row.cells.right.action) {
            writer.text("Action", Style::Muted);
        }
        const bool isValue = each->kind == RowKind::Attribute && each->group != Group::Order;
        for (const Side side : bothSides) {
            writer.nextCell();
            writer.text(toMarked(each->cells[side].summary), isValue ? Style::Code : Style::Plain, markTint(side));
        }
    }
    writer.endTable();
}

} // namespace

void writeDetails(DocumentWriter& writer, const Row& row, const PerSide<Cell>& cells) {
    writeTitle(writer, row);
    if (row.advice) {
        writeAdvice(writer, *row.advice);
        return;
    }
    if (!row.lines.empty()) {
        writeLines(writer, row.lines);
    }
    if (cells.left.before || cells.left.after || cells.right.before || cells.right.after) {
        writeValues(writer, cells);
    } else {
        writeSummaries(writer, row);
    }
}

} // namespace plandiff::ui
