#include "ui/tree/row_delegate.h"

#include "ui/models/row_text.h"
#include "ui/support/strings.h"
#include "ui/tree/row_picture.h"
#include "ui/widgets/cell_writer.h"

namespace plandiff::ui {
namespace {

constexpr int indentWidth = 14;
constexpr int cellPadding = 10;
constexpr int stripeWidth = 3;

/// Unless the indentation is what differs.
MarkedText withoutIndentation(MarkedText line) {
    const std::size_t cut = std::min(
        {line.text.find_first_not_of(' '), line.text.size(), line.marks.empty() ? SIZE_MAX : line.marks.front().begin});
    line.text.erase(0, cut);
    for (Span& mark : line.marks) {
        mark = {mark.begin - cut, mark.end - cut};
    }
    return line;
}

void paintBackground(QPainter& painter, const QStyleOptionViewItem& option, const Node& node) {
    const Row& row = *node.row;
    const QRect& area = option.rect;
    const Tone tone = lookOf(row.group).tone;
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter.fillRect(area, tint(Tone::Accent, 0.15F));
    } else if (row.kind == RowKind::Group) {
        painter.fillRect(area, tint(tone, 0.09F));
    } else if (option.state.testFlag(QStyle::State_MouseOver)) {
        painter.fillRect(area, tint(Tone::Muted, 0.07F));
    }
    if (node.line == nullptr && (row.kind != RowKind::Attribute || node.takesTick) && row.kind != RowKind::Branch &&
        (row.kind != RowKind::Fold || row.address.empty())) {
        painter.fillRect(area.left(), area.top(), area.width(), 1, tint(Tone::Border, 0.55F));
    }
    painter.fillRect(area.left(), area.top(), stripeWidth, area.height(),
                     node.isAtStake ? colour(Tone::Red) : tint(tone, 0.75F));
    if (option.state.testFlag(QStyle::State_HasFocus)) {
        painter.setPen(tint(Tone::Accent, 0.7F));
        painter.drawRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5));
    }
}

} // namespace

QRect RowDelegate::handleArea(const QRect& row, int depth) {
    return {row.left() + stripeWidth + (depth * indentWidth), row.top(), row.height() - 2, row.height()};
}

QRect RowDelegate::tickArea(const QRect& row) const {
    return {m_columns.left - row.height() - 2, row.top(), row.height(), row.height()};
}

QRect RowDelegate::unchangedArea(const QRect& row) const {
    return tickArea(row).translated(-row.height(), 0);
}

QRectF RowDelegate::columnArea(const QRect& row, Side side) const {
    const int end = side == Side::Left ? m_columns.right : row.right();
    return QRect(m_columns[side] + cellPadding, row.top(), end - m_columns[side] - (2 * cellPadding), row.height());
}

void RowDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    painter->save();
    painter->setClipRect(option.rect, Qt::IntersectClip);
    const Node& node = m_model.node(m_model.nodeAt(index.row()));
    paintBackground(*painter, option, node);
    if (node.line != nullptr) {
        paintLine(*painter, option, node);
    } else {
        paintControls(*painter, option, m_model.nodeAt(index.row()));
        paintRow(*painter, option, index);
    }
    painter->restore();
}

std::optional<Link> RowDelegate::linkAt(const QStyleOptionViewItem& option, const QModelIndex& index,
                                        const QPoint& position) const {
    const Node& node = m_model.node(m_model.nodeAt(index.row()));
    const std::vector<Link> links = linksOf(*node.row);
    if (links.empty() || node.line != nullptr) {
        return std::nullopt;
    }
    // Only painting knows what fits, and where.
    QImage nowhere(1, 1, QImage::Format_RGB32);
    QPainter painter(&nowhere);
    const std::vector<QRectF> areas = paintRow(painter, option, index);
    const auto hit = std::ranges::find_if(areas, [&](const QRectF& area) { return area.contains(position); });
    return hit == areas.end() ? std::nullopt : std::optional(links[hit - areas.begin()]);
}

void RowDelegate::paintControls(QPainter& painter, const QStyleOptionViewItem& option, int at) const {
    const Node& node = m_model.node(at);
    const auto draw = [&](const QRect& area, std::string_view icon, Tone tone) {
        CellWriter(painter, area.adjusted(2, 0, area.height(), 0)).icon(icon, option.font, tone);
    };
    if (m_model.canOpen(at)) {
        draw(handleArea(option.rect, node.depth), m_model.isOpen(at) ? "opened" : "closed", Tone::Muted);
    }
    if (node.unchanged != nullptr) {
        draw(unchangedArea(option.rect), "more", m_model.showsUnchanged(at) ? Tone::Accent : Tone::Muted);
    }
    if (node.takesTick) {
        const bool isViewed = m_model.marks().isViewed(node.row->id);
        draw(tickArea(option.rect), isViewed ? "viewed" : "unviewed", isViewed ? Tone::Accent : Tone::Muted);
    }
}

void RowDelegate::paintLine(QPainter& painter, const QStyleOptionViewItem& option, const Node& node) const {
    const QRect& area = option.rect;
    const LinePair& pair = *node.line;
    const int start = handleArea(area, node.depth).right();
    CellWriter(painter, QRect(start, area.top(), m_columns.left - start - cellPadding, area.height()))
        .note(lineInWords(pair), option.font, Tone::Muted);
    const QStringList words = searchWords(m_model.filter().search).wanted;
    const auto writeLine = [&](CellWriter cell, Side side, std::string_view sign, Tone tone) {
        if (pair.lines[side]) {
            cell.text({toQt(sign)}, boldFont(codeFont(option.font)), tone);
            cell.text(toMarked(pair.changed ? withoutIndentation(lineText(pair, side)) : lineText(pair, side)),
                      codeFont(option.font), Tone::Text);
        }
    };
    if (node.row->linesOf == LinesOf::OnePlan) {
        // The two halves are one plan's before and after, whichever plan's column they lie in.
        QRectF half = columnArea(area, Side::Right)
                          .united(columnArea(area, m_columns.left < m_columns.right ? Side::Left : Side::Right));
        const bool hasBoth = pair.lines.left && pair.lines.right;
        half.setWidth(half.width() / (hasBoth ? 2 : 1));
        painter.fillRect(m_columns.left - 1, area.top(), 1, area.height(), tint(Tone::Border, 0.7F));
        writeLine({painter, half, words}, Side::Left, "−", Tone::Red);
        writeLine({painter, half.translated(hasBoth ? half.width() : 0, 0), words}, Side::Right, "+", Tone::Green);
        return;
    }
    for (const Side side : bothSides) {
        painter.fillRect(m_columns[side] - 1, area.top(), 1, area.height(), tint(Tone::Border, 0.7F));
        const Cell& cell = cellOf(*node.row, side);
        const bool hasText = (cell.before && cell.before->isSet()) || (cell.after && cell.after->isSet());
        if (hasText || node.row->linesOf != LinesOf::Whole) {
            writeLine({painter, columnArea(area, side), words}, side, "", Tone::Text);
        }
    }
}

std::vector<QRectF> RowDelegate::paintRow(QPainter& painter, const QStyleOptionViewItem& option,
                                          const QModelIndex& index) const {
    const int at = m_model.nodeAt(index.row());
    const Node& node = m_model.node(at);
    const Row& row = *node.row;
    const RowPicture picture(m_model, at, option.font);
    const QStringList words = searchWords(m_model.filter().search).wanted;
    const QRect& area = option.rect;
    const bool hasColumns = hasCells(row) || row.kind == RowKind::Callout || picture.showsCounts() || node.takesTick ||
                            row.kind == RowKind::Branch || (row.isSame && row.kind != RowKind::Group) ||
                            (row.kind == RowKind::Fold && !row.address.empty());
    int end = (hasColumns ? m_columns.left : area.right()) - cellPadding;
    end = node.unchanged != nullptr ? unchangedArea(area).left() : (node.takesTick ? tickArea(area).left() : end);
    const int start = handleArea(area, node.depth).right();
    CellWriter label(painter, QRect(start, area.top(), end - start, area.height()), words);
    std::vector<QRectF> links = picture.writeLabel(label);
    for (const Side side : bothSides) {
        if (hasColumns && (side == Side::Right || m_columns.left < m_columns.right)) {
            painter.fillRect(m_columns[side] - 1, area.top(), 1, area.height(), tint(Tone::Border, 0.7F));
            CellWriter cell(painter, columnArea(area, side), words);
            picture.writeCell(cell, side);
        }
    }
    return links;
}

QSize RowDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const {
    return {1, CellWriter::iconSize(option.font) + 6};
}

} // namespace plandiff::ui
