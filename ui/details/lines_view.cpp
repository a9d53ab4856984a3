#include "ui/details/lines_view.h"

#include "ui/support/strings.h"
#include "ui/theme/colours.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>

namespace plandiff::ui {
namespace {

constexpr int margin = 8;

/// Colours a line of HCL that starts with its number.
QList<QTextLayout::FormatRange> highlightsOf(const QString& line) {
    static const QRegularExpression parts(toQt(
        R"re((^ *\d+ )|("(?:[^"\\]|\\.)*")|(\b(?:resource|data|module|variable|output|locals|provider|terraform|moved|import|removed|dynamic|lifecycle)\b(?= ["{])|\b(?:for|in|if|true|false|null)\b)|(\b(?:var|local|module|data|each|count)\.[\w.-]+))re"));
    constexpr std::array tones{Tone::Muted, Tone::Teal, Tone::Purple, Tone::Accent};
    QList<QTextLayout::FormatRange> formats;
    for (const QRegularExpressionMatch& match : parts.globalMatch(line)) {
        QTextCharFormat format;
        format.setForeground(colour(tones.at(match.lastCapturedIndex() - 1)));
        formats.append({static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), format});
    }
    return formats;
}

class LineDelegate : public QAbstractItemDelegate {
public:
    LineDelegate(const LinesModel& model, QObject* parent) : QAbstractItemDelegate(parent), m_model(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const ShownLine& line = m_model.lineAt(index.row());
        const bool isFold = m_model.sliceAt(index.row()).folded > 0;
        const std::optional<MarkedString> cell = m_model.cellAt(index);
        const QRect& area = option.rect;
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(area, tint(Tone::Accent, 0.15F));
        } else if (isFold || !cell) {
            painter->fillRect(area, colour(Tone::Window));
        } else if (line.differs) {
            QColor wash = markTint();
            wash.setAlphaF(0.35F);
            painter->fillRect(area, wash);
        }
        if (line.isFocus && !isFold) {
            painter->fillRect(area.left(), area.top(), 3, area.height(), colour(Tone::Accent));
        }
        painter->fillRect(area.right(), area.top(), 1, area.height(), colour(Tone::Border));
        if (cell) {
            write(*painter, option, *cell, isFold, m_model.sliceAt(index.row()).part == 0);
        }
    }

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override { return {}; }

private:
    void write(QPainter& painter, const QStyleOptionViewItem& option, const MarkedString& cell, bool isFold,
               bool hasSign) const {
        QList<QTextLayout::FormatRange> formats = formatRanges(cell.marks, markFormat(markTint()));
        if (m_model.text().isSource && !isFold) {
            formats = highlightsOf(cell.text) + formats;
        }
        for (const Action action : {Action::Create, Action::Update, Action::Replace, Action::Delete}) {
            if (hasSign && cell.text.startsWith(toQt(symbolOf(action)))) {
                QTextCharFormat sign;
                sign.setForeground(colour(toneOf(action)));
                sign.setFontWeight(QFont::Bold);
                formats.append({0, 1, sign});
            }
        }
        QTextLayout layout(cell.text, codeFont(option.font));
        QTextOption direction;
        direction.setTextDirection(Qt::LeftToRight);
        direction.setWrapMode(QTextOption::NoWrap);
        layout.setTextOption(direction);
        layout.setFormats(formats);
        layout.beginLayout();
        const QTextLine line = layout.createLine();
        layout.endLayout();
        painter.save();
        painter.setPen(colour(isFold ? Tone::Accent : Tone::Text));
        painter.translate(option.rect.left() + margin, option.rect.top() + 1);
        // Lines wrap by their count of characters, and some characters are wider than the rest.
        painter.scale(std::min(1.0, (option.rect.width() - margin) / std::max(1.0, line.naturalTextWidth())), 1);
        layout.draw(&painter, {});
        painter.restore();
    }

    const LinesModel& m_model;
};

} // namespace

LinesView::LinesView(QWidget* parent) : QTableView(parent) {
    setObjectName(toQt("lines"));
    setAccessibleName(tr("The selected row in full"));
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // or wrapping would bring it, and it would change the wrapping
    setModel(&m_model);
    setItemDelegate(new LineDelegate(m_model, this));
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setHighlightSections(false);
    connect(this, &QTableView::clicked, this, &LinesView::unfold);
}

void LinesView::setText(std::shared_ptr<const ShownText> text) {
    m_model.setText(std::move(text));
    for (const Side side : bothSides) {
        setColumnHidden(static_cast<int>(side), std::ranges::none_of(m_model.text().lines, [&](const ShownLine& line) {
                            return line.sides[side].has_value();
                        }));
    }
    fitColumns();
    executeDelayedItemsLayout();
    int best = 0;
    for (int row = 0, bestScore = 0; row < m_model.rowCount(); ++row) {
        const ShownLine& line = m_model.lineAt(row);
        if (const int score = (line.isFocus ? 2 : 0) + (line.differs && m_model.sliceAt(row).line > 0 ? 1 : 0);
            score > bestScore) {
            best = row;
            bestScore = score;
        }
    }
    scrollTo(m_model.index(best, isColumnHidden(0) ? 1 : 0), PositionAtCenter);
}

QString LinesView::selectedText() const {
    PerSide<std::set<int>> lines;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int column = range.left(); column <= range.right(); ++column) {
            for (int row = range.top(); row <= range.bottom(); ++row) {
                const Slice& slice = m_model.sliceAt(row);
                for (int line = slice.line; line < slice.line + std::max(1, slice.folded); ++line) {
                    lines[bothSides.at(column)].insert(line);
                }
            }
        }
    }
    QStringList texts;
    for (const Side side : bothSides) {
        for (const int line : lines[side]) {
            if (const std::optional<MarkedString>& text = m_model.text().lines[line].sides[side]) {
                texts << text->text;
            }
        }
    }
    return texts.join(u'\n');
}

void LinesView::fitColumns() {
    const QFontMetricsF metrics(codeFont(font()));
    const int width = viewport()->width() / (isColumnHidden(0) || isColumnHidden(1) ? 1 : 2);
    verticalHeader()->setDefaultSectionSize(static_cast<int>(metrics.height()) + 3);
    m_model.setColumns(
        std::max<qsizetype>(10, static_cast<qsizetype>((width - (2 * margin)) / metrics.horizontalAdvance(u'0'))));
}

void LinesView::unfold(const QModelIndex& index) {
    if (index.isValid() && m_model.sliceAt(index.row()).folded > 0) {
        const int top = verticalScrollBar()->value();
        const QPoint place(index.column(), index.row());
        m_model.unfold(index.row());
        executeDelayedItemsLayout();
        verticalScrollBar()->setValue(top);
        setCurrentIndex(m_model.index(place.y(), place.x()));
    }
}

void LinesView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitColumns();
}

void LinesView::changeEvent(QEvent* event) {
    QTableView::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        fitColumns();
    }
}

void LinesView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space) {
        unfold(currentIndex());
    } else {
        QTableView::keyPressEvent(event);
    }
}

} // namespace plandiff::ui
