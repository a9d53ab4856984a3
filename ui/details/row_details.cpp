#include "ui/details/row_details.h"

#include "core/text/text_diff.h"
#include "ui/models/row_text.h"
#include "ui/support/strings.h"

#include <span>

#include <fmt/format.h>

namespace plandiff::ui {
namespace {

using Style = DocumentWriter::Style;

constexpr std::size_t mostRows = 40; // Qt lays out a table cell in about 0.1 ms

void writeTitle(DocumentWriter& writer, const Row& row, bool isOfOnePlan) {
    if (row.kind == RowKind::Callout) {
        writer.coloured(capitalized(titleOf(*row.advice)) + "   ", lookOf(row.group).tone);
        writer.text(concat(labelOf(row), row.path.empty() ? "" : "  ›  ", row.advice->place), Style::Strong);
        return;
    }
    if (!row.address.empty() && !contains(labelOf(row), row.address)) {
        writer.text(concat(row.address, "  ›  "), Style::Muted);
    }
    writer.text(labelOf(row), Style::Strong);
    if (const std::string aside = asideOf(row); !aside.empty()) {
        writer.paragraph();
        writer.text(aside);
    }
    if (row.kind == RowKind::Group || (row.group == Group::Order && row.kind == RowKind::List)) {
        writer.paragraph();
        writer.text(meaningOf(row.group, isOfOnePlan), Style::Muted);
    }
}

void writeSideTitles(DocumentWriter& writer, bool isOfOnePlan) {
    for (const std::string_view title : {"", isOfOnePlan ? "" : "Left plan", isOfOnePlan ? "The plan" : "Right plan"}) {
        writer.nextCell(colour(Tone::Window));
        writer.text(title, Style::Muted);
    }
}

void writeValues(DocumentWriter& writer, const Row& row, bool isOfOnePlan) {
    const PerSide<WholeValues> cells = wholeValuesOf(row);
    const bool hasBefore = cells.left.before || cells.right.before;
    writer.beginTable(hasBefore ? 3 : 2, isOfOnePlan ? std::vector{8, 1, 91} : std::vector{8, 46, 46});
    writeSideTitles(writer, isOfOnePlan);
    for (const bool isAfter : {false, true}) {
        if (!isAfter && !hasBefore) {
            continue;
        }
        writer.nextCell();
        writer.text(isAfter ? (hasBefore ? "After" : "Value") : "Before", Style::Muted);
        for (const Side side : bothSides) {
            writer.nextCell();
            if (isOfOnePlan && side == Side::Left) {
                continue;
            }
            if (const auto& value = isAfter ? cells[side].after : cells[side].before) {
                const auto& other = isAfter ? cells[opposite(side)].after : cells[opposite(side)].before;
                const auto& earlier = isAfter ? cells[side].before : cells[side].after;
                const std::string facing = other && other != value ? *other : earlier.value_or(*value);
                writer.text(toMarked({*value, changedSpans(*value, facing).left}), Style::Code);
            } else {
                writer.text("—", Style::Muted);
            }
        }
    }
    writer.endTable();
}

void writeLineDiff(DocumentWriter& writer, const Row& row) {
    constexpr std::size_t mostLines = 200;
    const std::span<const LinePair> pairs = std::span(row.lines).first(std::min(row.lines.size(), mostLines));
    writer.beginTable(pairs.size() + 1, {5, 45, 5, 45});
    for (const Side side : bothSides) {
        writer.nextCell(colour(Tone::Window));
        writer.nextCell(colour(Tone::Window));
        writer.text(capitalized(sideNamesOf(row.linesOf)[side]), Style::Muted);
    }
    for (const LinePair& pair : pairs) {
        for (const Side side : bothSides) {
            writer.nextCell();
            writer.text(pair.lines[side] ? std::to_string(pair.lines[side]->number) : "", Style::Muted);
            writer.nextCell(pair.changed && pair.lines[side] ? tint(Tone::Amber, 0.16F) : QColor());
            writer.text(
                toMarked(pair.lines[side] ? pair.lines[side]->content : MarkedText{pair.skipped > 0 ? "⋯" : ""}),
                Style::Code);
        }
    }
    writer.endTable();
    writer.text(pairs.size() < row.lines.size()
                    ? concat("And ", counted(row.lines.size() - pairs.size(), "more line"), ".")
                    : "",
                Style::Muted);
}

void writeAdvice(DocumentWriter& writer, const Advice& advice) {
    const AdviceText text = inWords(advice);
    const std::array<std::pair<std::string_view, std::string_view>, 3> parts{
        {{"Evidence", text.evidence}, {"Likely cause", text.cause}, {"What to do", text.cure}}};
    writer.beginTable(parts.size(), {11, 89});
    for (const auto& [title, words] : parts) {
        writer.nextCell();
        writer.text(title, Style::Muted);
        writer.nextCell();
        writer.text({forWindow(toQt(words))});
    }
    if (!advice.snippet.empty()) {
        writer.paragraph();
        writer.text(join(advice.snippet, "\n"), Style::Code);
    }
    writer.endTable();
}

/// The rows with cells just below `row`, and in the blocks there.
void collectValues(const Row& row, std::vector<const Row*>& values) {
    for (const Row& child : row.children) {
        if (child.kind == RowKind::Branch && !hasCells(child)) {
            collectValues(child, values);
        } else if (hasCells(child)) {
            values.push_back(&child);
        }
    }
}

/// The row's own summaries if it has any, then those of the values below it.
void writeSummaries(DocumentWriter& writer, const Row& row, bool isOfOnePlan) {
    std::vector<const Row*> rows;
    if (row.kind != RowKind::Group) {
        collectValues(row, rows);
    }
    const std::size_t others = rows.size() - std::min(rows.size(), mostRows);
    rows.resize(rows.size() - others);
    if (hasCells(row)) {
        rows.insert(rows.begin(), &row);
    }
    if (rows.empty()) {
        return;
    }
    writer.beginTable(1 + rows.size(), {34, 33, 33});
    writeSideTitles(writer, isOfOnePlan);
    for (const Row* each : rows) {
        writer.nextCell();
        if (each != &row) {
            writer.text(row.kind == RowKind::Subject ? labelOf(*each) : shortLabelOf(*each));
        } else if (row.cells.left.action || row.cells.right.action) {
            writer.text("Action", Style::Muted);
        }
        const bool isValue = each->kind == RowKind::Attribute && each->group != Group::Order;
        for (const Side side : bothSides) {
            writer.nextCell();
            writer.text(toMarked(summariesOf(*each)[side]), isValue ? Style::Code : Style::Plain);
        }
    }
    writer.endTable();
    writer.text(others > 0 ? concat("Open the row for the other ", grouped(others), ".") : "", Style::Muted);
}

} // namespace

void writeDetails(DocumentWriter& writer, const Row& row, bool isOfOnePlan) {
    writeTitle(writer, row, isOfOnePlan);
    if (row.kind == RowKind::Callout) {
        writeAdvice(writer, *row.advice);
        return;
    }
    writeSummaries(writer, row, isOfOnePlan);
}

void writeRevealed(DocumentWriter& writer, const Row& row, bool isOfOnePlan) {
    writeTitle(writer, row, isOfOnePlan);
    const Row revealed = row.reveal();
    if (revealed.lines.empty() || revealed.linesOf == LinesOf::Whole) {
        writeValues(writer, revealed, isOfOnePlan || row.group == Group::Both);
    } else {
        writeLineDiff(writer, revealed);
    }
}

} // namespace plandiff::ui
