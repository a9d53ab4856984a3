#include "ui/tree/row_picture.h"

#include "core/review/links.h"
#include "core/review/stake.h"
#include "ui/models/row_text.h"
#include "ui/support/strings.h"

namespace plandiff::ui {

RowPicture::RowPicture(const OutlineModel& model, int at, const QFont& font)
    : m_model(model), m_node(model.node(at)), m_row(*m_node.row), m_isOpen(model.isOpen(at)), m_font(font),
      m_columns(columnsOf(m_row)) {
    if (m_node.actions.left != nullptr) {
        m_columns = summariesOf({.kind = m_row.kind,
                                 .group = m_row.group,
                                 .topic = m_row.topic,
                                 .cells = {m_node.cell(Side::Left), m_node.cell(Side::Right)}});
    }
    if (const auto rollup = model.outline().rollups.find(at);
        rollup != model.outline().rollups.end() && (isOverview(m_row) || !m_isOpen)) {
        m_rollup = &rollup->second;
    }
}

bool RowPicture::isRepeat() const {
    return m_row.kind == RowKind::Fold && m_row.fold != Fold::Renamed && (hasCells(m_row) || m_node.takesTick);
}

bool RowPicture::showsCounts() const {
    return m_rollup != nullptr && (m_row.kind == RowKind::Fold || isOverview(m_row));
}

void RowPicture::writeIcons(CellWriter& cell) const {
    if (m_row.kind == RowKind::Group || m_row.kind == RowKind::Callout) {
        cell.icon(lookOf(m_row.group).icon, m_font, lookOf(m_row.group).tone);
    } else if (m_node.isModule || isRepeat()) {
        cell.icon(m_node.isModule ? "module" : "repeat", m_font, Tone::Muted);
    }
    const bool isDestroyed = m_row.destroys || m_row.cells.left.destroys || m_row.cells.right.destroys ||
                             (m_rollup != nullptr && m_rollup->destroyed > 0);
    if (isDestroyed) {
        cell.icon("destroy", m_font, Tone::Red);
    }
    if (m_node.isAtStake && !isDestroyed && m_node.risk == nullptr && (!m_isOpen || m_row.topic)) {
        cell.icon("risk", m_font, Tone::Red);
    } else if (isOverview(m_row) && !isDestroyed) { // or a unit would begin to the left of its folder
        cell.icon(m_row.summary ? "file" : "module", m_font, Tone::Muted);
    }
    const std::optional<RowRemark> remark = m_model.marks().remarkOn(m_row);
    if ((remark && remark->isFlagged) || (m_node.takesTick && !m_isOpen && m_model.marks().holdsFlag(m_row.id))) {
        cell.icon("flag", m_font, Tone::Purple);
    }
    if (remark && !remark->text.empty()) {
        cell.icon("note", m_font, Tone::Purple);
    }
}

std::vector<QRectF> RowPicture::writeLabel(CellWriter& cell) const {
    writeIcons(cell);
    const std::array<std::pair<std::string, Tone>, 4> pills{
        {{m_node.takesTick && m_model.marks().hasChanged(m_row.id) ? "changed since viewed" : "", Tone::Accent},
         {std::string(m_row.forcesReplacement ? forcesReplacement : ""), Tone::Red},
         {std::string(m_node.risk != nullptr ? kindInWords(m_node.risk->stake->kind) : ""), Tone::Red},
         {pillOf(m_row), lookOf(Group::Callouts).tone}}};
    qreal width = 0;
    for (const auto& [words, tone] : pills) {
        width += CellWriter::widthOfPill(words, m_font);
    }
    // The pills are never pushed out by a long name, and never take more than most of its room.
    width = std::min(width, cell.room() * 0.6);
    cell.reserve(width);
    writeName(cell);
    if (m_row.sensitive && m_row.kind == RowKind::Attribute) {
        cell.icon("lock", m_font, Tone::Muted);
    }
    cell.reserve(-width);
    for (const auto& [words, tone] : pills) {
        cell.pill(words, m_font, tone);
    }
    QStringList links;
    for (const Link& link : linksOf(m_row)) {
        links << toQt(link.text);
    }
    const std::string aside = m_row.kind == RowKind::Callout
                                  ? m_row.advice->place
                                  : (m_node.isModule ? counted(m_row.count, "resource") : asideOf(m_row));
    return cell.linkedNote(aside, links, m_font);
}

void RowPicture::writeName(CellWriter& cell) const {
    const Tone groupTone = lookOf(m_row.group).tone;
    if (m_row.kind == RowKind::Callout) {
        cell.text({toQt(titleOf(*m_row.advice))}, boldFont(m_font), groupTone);
    }
    const bool isDimmed =
        (m_node.takesTick && m_model.marks().isViewed(m_row.id)) || (m_row.isSame && m_row.group != Group::Unchanged);
    const bool isBold = m_row.kind == RowKind::Group || m_node.isModule ||
                        (!isDimmed && (isDifference(m_row.group) || m_row.group == Group::Both) &&
                         (m_row.kind == RowKind::Subject || m_node.takesTick));
    const bool isFaint = isDimmed || (m_row.kind == RowKind::Fold && !isBold && !isRepeat());
    const Tone tone = m_row.kind == RowKind::Group ? groupTone : (isFaint ? Tone::Muted : Tone::Text);
    const QFont font = isBold ? boldFont(m_font) : m_font;
    std::string label = shortLabelOf(m_row);
    if (!m_node.isModule && !isLabelAName(m_row)) {
        cell.note(label, font, tone);
        return;
    }
    if (m_node.parent != noNode && m_model.node(m_node.parent).isModule && label.starts_with(m_row.module + '.')) {
        label.erase(0, m_row.module.size() + 1);
    } else if (m_node.sharedStart > 0) {
        // What its neighbours have too is faint, and is the first to go.
        const QString shared = toQt(label.substr(0, m_node.sharedStart));
        label.erase(0, m_node.sharedStart);
        const qreal room = cell.room() - QFontMetricsF(font).horizontalAdvance(toQt(label)) - 3;
        const QString start = QFontMetricsF(m_font).elidedText(shared, Qt::ElideLeft, room);
        cell.text({start.isEmpty() ? toQt("…") : start}, m_font, Tone::Muted);
        cell.closeGap();
    }
    cell.text({toQt(label)}, font, tone);
}

void RowPicture::writeCell(CellWriter& cell, Side side) const {
    const Cell& content = m_node.cell(side);
    if (showsCounts() && !hasCells(m_row)) {
        cell.actionCounts(m_rollup->actions[side], m_font);
        if (m_row.summary && m_row.summary->kind == (side == Side::Left ? UnitKind::RightOnly : UnitKind::LeftOnly)) {
            cell.note("not in this folder", m_font, Tone::Muted);
        }
        return;
    }
    if (const qreal width =
            showsCounts() && !content.action ? CellWriter::widthOfSymbols(m_rollup->actions[side], m_font) : 0;
        width > 0) {
        cell.takeEnd(width).actionCounts(m_rollup->actions[side], m_font);
    }
    if (content.action) {
        const bool differs = m_node.cell(Side::Left).action != m_node.cell(Side::Right).action;
        cell.note(m_columns[side].text, differs ? boldFont(m_font) : m_font, toneOf(*content.action));
    } else if (content.hasValue() && content.latest().kind == ShownValue::Kind::Hidden && !content.effect) {
        // Its end says whether it differs.
        cell.text(
            {QFontMetricsF(codeFont(m_font)).elidedText(toQt(m_columns[side].text), Qt::ElideLeft, cell.room() - 1)},
            codeFont(m_font), m_row.isSame ? Tone::Muted : Tone::Text);
    } else if (content.effect && content.hasValue()) {
        // Red or green on the tint of a mark is hard to read, and says as much by itself.
        cell.text({toQt(m_columns[side].text)}, codeFont(m_font), toneOf(*content.effect));
    } else if (showsValues(m_row) && m_row.lines.empty() && m_row.group != Group::Order) {
        cell.text(toMarked(m_columns[side]), codeFont(m_font), m_row.isSame ? Tone::Muted : Tone::Text);
    } else {
        cell.text(toMarked(m_columns[side]), m_font, m_row.kind == RowKind::Callout ? Tone::Text : Tone::Muted);
    }
}

} // namespace plandiff::ui
