#include "ui/tree/row_delegate.h"

#include "ui/models/row_text.h"
#include "ui/support/strings.h"
#include "ui/widgets/cell_writer.h"

namespace plandiff::ui {
namespace {

constexpr int indentWidth = 14;
constexpr int cellPadding = 10;
constexpr int stripeWidth = 3;

void paintBackground(QPainter& painter, const QStyleOptionViewItem& option, const Row& row) {
    const QRect& area = option.rect;
    const Tone tone = lookOf(row.group).tone;
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter.fillRect(area, tint(Tone::Accent, 0.15F));
    } else if (row.kind == RowKind::Group) {
        painter.fillRect(area, tint(tone, 0.09F));
    } else if (option.state.testFlag(QStyle::State_MouseOver)) {
        painter.fillRect(area, tint(Tone::Muted, 0.07F));
    }
    if (row.kind != RowKind::Attribute && row.kind != RowKind::Branch &&
        (row.kind != RowKind::Fold || row.address.empty())) {
        painter.fillRect(area.left(), area.top(), area.width(), 1, tint(Tone::Border, 0.55F));
    }
    painter.fillRect(area.left(), area.top(), stripeWidth, area.height(), tint(tone, 0.75F));
    if (option.state.testFlag(QStyle::State_HasFocus)) {
        painter.setPen(tint(Tone::Accent, 0.7F));
        painter.drawRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5));
    }
}

/// What a row shows, with all that the tree knows about it.
struct RowPicture {
    const Node& node;
    const Row& row;
    std::string label;
    const Rollup* rollup; ///< while it is closed
    bool isDimmed;
    QFont font;
    PerSide<MarkedText> summaries = summariesOf(row);
    std::string badge = pillOf(row);

    bool isRepeat() const { return row.kind == RowKind::Fold && (hasCells(row) || node.takesTick); }
    bool showsCounts() const { return rollup != nullptr && (row.kind == RowKind::Fold || isOverview(row)); }

    void writeLabel(CellWriter& cell) const {
        const Look look = lookOf(row.group);
        if (row.kind == RowKind::Group || row.kind == RowKind::Callout) {
            cell.icon(look.icon, font, look.tone);
        } else if (node.isModule || isRepeat()) {
            cell.icon(node.isModule ? "module" : "repeat", font, Tone::Muted);
        }
        if (row.destroys || row.cells.left.destroys || row.cells.right.destroys ||
            (rollup != nullptr && rollup->destroyed > 0)) {
            cell.icon("destroy", font, Tone::Red);
        } else if (isOverview(row)) { // or a unit would begin to the left of its folder
            cell.icon(row.kind == RowKind::Subject ? "file" : "module", font, Tone::Muted);
        }

        const std::string_view alarm = row.forcesReplacement ? forcesReplacement : "";
        // The pills are never pushed out by a long name, and never take more than most of its room.
        const qreal pills =
            std::min(CellWriter::widthOfPill(alarm, font) + CellWriter::widthOfPill(badge, font), cell.room() * 0.6);
        cell.reserve(pills);
        writeName(cell);
        if (row.sensitive && row.kind == RowKind::Attribute) {
            cell.icon("lock", font, Tone::Muted);
        }
        cell.reserve(-pills);
        cell.pill(alarm, font, Tone::Red);
        cell.pill(badge, font, lookOf(Group::Callouts).tone);
        cell.note(row.kind == RowKind::Callout ? row.advice->place
                                               : (node.isModule ? counted(row.count, "resource") : asideOf(row)),
                  font, Tone::Muted);
    }

    void writeName(CellWriter& cell) const {
        const Tone groupTone = lookOf(row.group).tone;
        if (row.kind == RowKind::Callout) {
            cell.text({toQt(titleOf(*row.advice))}, boldFont(font), groupTone);
        }
        const bool isDifference =
            row.group == Group::Changes || row.group == Group::Context || row.group == Group::Saved;
        const bool isBold = row.kind == RowKind::Group || node.isModule ||
                            (!isDimmed && isDifference && (row.kind == RowKind::Subject || node.takesTick));
        const bool isFaint = isDimmed || (row.kind == RowKind::Fold && !isBold && !isRepeat());
        const Tone tone = row.kind == RowKind::Group ? groupTone : (isFaint ? Tone::Muted : Tone::Text);
        if (!node.isModule && !isLabelAName(row)) {
            cell.note(label, isBold ? boldFont(font) : font, tone);
        } else {
            cell.text({toQt(label)}, isBold ? boldFont(font) : font, tone);
        }
    }

    void writeCell(CellWriter& cell, Side side) const {
        const Cell& content = row.cells[side];
        if (showsCounts() && !hasCells(row)) {
            cell.actionCounts(rollup->actions[side], font);
            if (row.summary && row.summary->kind == (side == Side::Left ? UnitKind::RightOnly : UnitKind::LeftOnly)) {
                cell.note("not in this folder", font, Tone::Muted);
            }
            return;
        }
        if (const qreal width =
                showsCounts() && !content.action ? CellWriter::widthOfSymbols(rollup->actions[side], font) : 0;
            width > 0) {
            cell.takeEnd(width).actionCounts(rollup->actions[side], font);
        }
        if (content.action) {
            const bool differs = row.cells.left.action != row.cells.right.action;
            cell.note(summaries[side].text, differs ? boldFont(font) : font, toneOf(*content.action));
        } else if (content.effect) {
            cell.text({toQt(*content.effect == Action::Delete ? "−" : "+")}, boldFont(codeFont(font)),
                      toneOf(*content.effect));
            cell.note(summaries[side].text, badge.empty() ? codeFont(font) : boldFont(font), toneOf(*content.effect));
        } else if ((row.kind == RowKind::Attribute || row.kind == RowKind::Fold) && row.group != Group::Order) {
            cell.text(toMarked(summaries[side]), codeFont(font), row.isSame ? Tone::Muted : Tone::Text);
        } else {
            cell.text(toMarked(summaries[side]), font, row.kind == RowKind::Callout ? Tone::Text : Tone::Muted);
        }
    }
};

/// Under its module's heading a resource does not repeat the module.
std::string labelInTree(const OutlineModel& model, const Node& node) {
    const std::string label = shortLabelOf(*node.row);
    const bool repeats =
        node.parent != noNode && model.node(node.parent).isModule && label.starts_with(node.row->module + '.');
    return repeats ? label.substr(node.row->module.size() + 1) : label;
}

} // namespace

QRect RowDelegate::handleArea(const QRect& row, int depth) {
    return {row.left() + stripeWidth + (depth * indentWidth), row.top(), row.height() - 4, row.height()};
}

QRect RowDelegate::tickArea(const QRect& row) const {
    return {m_columns.left - row.height() - 2, row.top(), row.height(), row.height()};
}

void RowDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const int at = m_model.nodeAt(index.row());
    const Node& node = m_model.node(at);
    const Row& row = *node.row;
    const bool isViewed = node.takesTick && m_model.viewed().isViewed(row);
    const auto rollup = m_model.outline().rollups.find(at);
    const bool hasRollup = rollup != m_model.outline().rollups.end() && (isOverview(row) || !m_model.isOpen(at));
    const RowPicture picture{node,
                             row,
                             labelInTree(m_model, node),
                             hasRollup ? &rollup->second : nullptr,
                             isViewed || (row.isSame && row.group != Group::Unchanged),
                             option.font};
    const QStringList words = searchWords(m_model.filter().search).wanted;
    const QRect& area = option.rect;
    const auto between = [&](int left, int right) {
        return CellWriter(*painter, QRectF(left, area.top(), right - left, area.height()), words);
    };

    painter->save();
    painter->setClipRect(area, Qt::IntersectClip);
    paintBackground(*painter, option, row);
    const QRect handle = handleArea(area, node.depth);
    if (m_model.canOpen(at)) {
        between(handle.left() + 2, area.right())
            .icon(m_model.isOpen(at) ? "opened" : "closed", option.font, Tone::Muted);
    }
    const QRect tick = tickArea(area);
    if (node.takesTick) {
        between(tick.left() + 4, area.right())
            .icon(isViewed ? "viewed" : "unviewed", option.font, isViewed ? Tone::Accent : Tone::Muted);
    }

    const bool hasColumns = hasCells(row) || row.kind == RowKind::Callout || picture.showsCounts() || node.takesTick ||
                            row.kind == RowKind::Branch || row.isSame;
    CellWriter label = between(
        handle.right(), node.takesTick ? tick.left() : (hasColumns ? m_columns.left : area.right()) - cellPadding);
    picture.writeLabel(label);
    // A fold inside a resource may run across the columns, whose rules go on where it does not.
    const qreal ruledFrom =
        hasColumns ? 0
                   : (row.kind == RowKind::Fold && !row.address.empty() ? area.right() - cellPadding - label.room()
                                                                        : area.right());
    for (const Side side : bothSides) {
        if (m_columns[side] >= ruledFrom && (side == Side::Right || m_columns.left < m_columns.right)) {
            painter->fillRect(m_columns[side] - 1, area.top(), 1, area.height(), tint(Tone::Border, 0.7F));
            CellWriter cell = between(m_columns[side] + cellPadding,
                                      (side == Side::Left ? m_columns.right : area.right()) - cellPadding);
            picture.writeCell(cell, side);
        }
    }
    painter->restore();
}

QSize RowDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const {
    return {1, CellWriter::iconSize(option.font) + 8};
}

} // namespace plandiff::ui
