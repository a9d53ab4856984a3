#include "ui/tree/row_delegate.h"

#include "ui/models/row_text.h"
#include "ui/support/marked_string.h"
#include "ui/support/strings.h"
#include "ui/theme/icons.h"

#include <QPainter>

namespace plandiff::ui {
namespace {

constexpr int indentWidth = 16;
constexpr int iconSize = 16;
constexpr int cellPadding = 10;
constexpr int stripeWidth = 3;

/// Writes pieces one after another into a cell, eliding each to the room that is left.
class CellWriter {
public:
    CellWriter(QPainter& painter, const QRectF& area, const QStringList& searchWords)
        : m_painter(painter), m_area(area), m_searchWords(searchWords) {}

    qreal room() const { return m_area.width(); }

    void icon(std::string_view name, Tone tone) {
        if (room() >= iconSize) {
            paintIcon(m_painter, {m_area.left(), m_area.center().y() - iconSize / 2.0, iconSize, iconSize}, name,
                      colour(tone));
            m_area.adjust(iconSize + 6, 0, 0, 0);
        }
    }

    void text(MarkedString source, const QFont& font, Tone tone, const QColor& marks = {}) {
        if (source.text.isEmpty() || room() < 2 * iconSize) {
            return;
        }
        // Where nothing differs, what was searched for is the part to keep in view.
        const bool isMarked = !source.marks.empty();
        if (!isMarked) {
            source.marks = hitsIn(source.text);
        }
        const QFontMetricsF metrics(font);
        const MarkedString shown = elided(source, metrics, room());
        QTextCharFormat hit;
        hit.setBackground(QColor(0xff, 0xdf, 0x5d));
        hit.setForeground(Qt::black);
        hit.setFontUnderline(true);

        QTextLayout layout(shown.text, font);
        QTextOption option;
        option.setTextDirection(Qt::LeftToRight);
        option.setWrapMode(QTextOption::NoWrap);
        layout.setTextOption(option);
        layout.setFormats(formatRanges(isMarked ? shown.marks : std::vector<Range>(), markFormat(marks)) +
                          formatRanges(hitsIn(shown.text), hit));
        layout.beginLayout();
        const QTextLine line = layout.createLine();
        layout.endLayout();
        m_painter.setPen(colour(tone));
        const qreal baseline = std::round(m_area.center().y() + metrics.capHeight() / 2);
        layout.draw(&m_painter, {m_area.left(), baseline - line.ascent()});
        m_area.adjust(std::ceil(line.naturalTextWidth()) + cellPadding, 0, 0, 0);
    }

    /// A sentence reads from its start, so it loses its end.
    void note(const std::string& words, const QFont& font, Tone tone) {
        text({QFontMetricsF(font).elidedText(toQt(words), Qt::ElideRight, room() - 1)}, font, tone);
    }

private:
    std::vector<Range> hitsIn(const QString& text) const {
        std::vector<Range> hits;
        for (const QString& word : m_searchWords) {
            if (const qsizetype at = text.indexOf(word, 0, Qt::CaseInsensitive); at >= 0) {
                hits.push_back({at, at + word.size()});
            }
        }
        return hits;
    }

    QPainter& m_painter;
    QRectF m_area;
    const QStringList& m_searchWords;
};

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
    if (row.kind != RowKind::Attribute && (row.kind != RowKind::Fold || row.address.empty())) {
        painter.fillRect(area.left(), area.top(), area.width(), 1, tint(Tone::Border, 0.55F));
    }
    painter.fillRect(area.left(), area.top(), stripeWidth, area.height(), tint(tone, 0.75F));
    if (option.state.testFlag(QStyle::State_HasFocus)) {
        painter.setPen(tint(Tone::Accent, 0.7F));
        painter.drawRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5));
    }
}

void writeLabel(CellWriter& cell, const Node& node, std::string_view label, const QFont& font) {
    const Row& row = *node.row;
    const Look look = lookOf(row.group);
    if (row.kind == RowKind::Group || row.kind == RowKind::Callout) {
        cell.icon(look.icon, look.tone);
    } else if (node.isModule) {
        cell.icon("module", Tone::Muted);
    } else if (row.destroys) {
        cell.icon("destroy", Tone::Red);
    }
    if (row.advice) {
        cell.text({toQt(titleOf(*row.advice))}, boldFont(font), look.tone);
        cell.text({toQt(label)}, font, Tone::Text);
    } else if (row.kind == RowKind::Group || node.isModule) {
        cell.text({toQt(label)}, boldFont(font), node.isModule ? Tone::Text : look.tone);
    } else if (row.kind == RowKind::Fold) {
        cell.text({toQt(label)}, font, Tone::Muted);
    } else {
        const bool standsOut =
            row.kind != RowKind::Attribute && row.group != Group::Order && row.group != Group::Unchanged;
        cell.text({toQt(label)}, standsOut ? boldFont(font) : font, Tone::Text);
    }
    if (row.sensitive && row.kind == RowKind::Attribute) {
        cell.icon("lock", Tone::Muted);
    }
}

void writeCell(CellWriter& cell, const Row& row, Side side, const QFont& font) {
    const Cell& content = row.cells[side];
    if (content.action) {
        const Tone tone = toneOf(*content.action);
        const bool differs = row.cells.left.action != row.cells.right.action;
        cell.note(content.summary.text, differs ? boldFont(font) : font, tone);
    } else if (row.kind == RowKind::Attribute && row.group != Group::Order) {
        cell.text(toMarked(content.summary), codeFont(font), Tone::Text, markTint(side));
    } else {
        cell.text(toMarked(content.summary), font, row.kind == RowKind::Callout ? Tone::Text : Tone::Muted,
                  markTint(side));
    }
}

/// Under its module's heading a resource does not repeat the module.
std::string_view labelOf(const OutlineModel& model, const Node& node) {
    const std::string_view label = node.row->label;
    const bool repeats =
        node.parent != noNode && model.node(node.parent).isModule && label.starts_with(node.row->module + '.');
    return repeats ? label.substr(node.row->module.size() + 1) : label;
}

} // namespace

QRect RowDelegate::handleArea(const QRect& row, int depth) {
    return {row.left() + stripeWidth + depth * indentWidth, row.top(), iconSize + 6, row.height()};
}

void RowDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const int at = m_model.nodeAt(index.row());
    const Node& node = m_model.node(at);
    const Row& row = *node.row;
    const QStringList words = searchWords(m_model.filter().search);
    const QRect& area = option.rect;
    const auto between = [&](int left, int right) {
        return CellWriter(*painter, QRectF(left, area.top(), right - left - cellPadding, area.height()), words);
    };
    painter->save();
    painter->setClipRect(area, Qt::IntersectClip);
    paintBackground(*painter, option, row);

    const QRect handle = handleArea(area, node.depth);
    if (m_model.canOpen(at)) {
        between(handle.left() + 3, area.right()).icon(m_model.isOpen(at) ? "opened" : "closed", Tone::Muted);
    }
    CellWriter label = between(handle.right(), hasCells(row) ? m_columns.left : area.right());
    writeLabel(label, node, labelOf(m_model, node), option.font);
    if (hasCells(row)) {
        CellWriter left = between(m_columns.left + cellPadding, m_columns.right);
        CellWriter right = between(m_columns.right + cellPadding, area.right());
        for (const Side side : bothSides) {
            painter->fillRect(m_columns[side] - 1, area.top(), 1, area.height(), tint(Tone::Border, 0.7F));
            writeCell(side == Side::Left ? left : right, row, side, option.font);
        }
        const std::string note = row.advice ? formatPath(row.path) : row.note;
        const bool fitsByLabel = QFontMetricsF(option.font).horizontalAdvance(toQt(note)) < label.room();
        (fitsByLabel || label.room() > right.room() ? label : right).note(note, option.font, Tone::Muted);
    } else {
        label.note(row.note, option.font, Tone::Muted);
    }
    painter->restore();
}

QSize RowDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const {
    return {1, std::max(option.fontMetrics.height(), iconSize) + 9};
}

} // namespace plandiff::ui
