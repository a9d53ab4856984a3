#include "ui/details/why_pane.h"

#include "core/report/why_steps.h"
#include "ui/support/strings.h"
#include "ui/theme/colours.h"

#include <QPainter>

namespace plandiff::ui {
namespace {

constexpr int detailRole = Qt::AccessibleDescriptionRole;
constexpr int rowRole = Qt::UserRole;
constexpr int rootRole = Qt::UserRole + 1;

class StepDelegate : public QAbstractItemDelegate {
public:
    explicit StepDelegate(QListWidget& list) : QAbstractItemDelegate(&list), m_list(list) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QRect& area = option.rect;
        const bool isLink = !index.data(rowRole).toString().isEmpty();
        painter->save();
        if (option.state.testFlag(QStyle::State_HasFocus) ||
            (isLink && option.state.testFlag(QStyle::State_MouseOver))) {
            painter->fillRect(area, tint(Tone::Accent, 0.1F));
        }
        painter->setRenderHint(QPainter::Antialiasing);
        const QPointF dot(area.left() + (textLeft / 2.0), area.top() + padding + (option.fontMetrics.height() / 2.0));
        painter->setPen(QPen(colour(Tone::Teal), 2));
        painter->drawLine(QPointF(dot.x(), index.row() == 0 ? dot.y() : area.top()),
                          QPointF(dot.x(), index.row() + 1 == m_list.count() ? dot.y() : area.bottom() + 1));
        painter->setBrush(colour(index.data(rootRole).toBool() ? Tone::Teal : Tone::Base));
        painter->drawEllipse(dot, 4.5, 4.5);
        const auto [title, detail] = areasOf(option, index);
        painter->setFont(boldFont(option.font));
        painter->setPen(colour(Tone::Text));
        painter->drawText(title.translated(area.topLeft()), wrapping, index.data().toString());
        painter->setFont(option.font);
        painter->setPen(colour(Tone::Muted));
        painter->drawText(detail.translated(area.topLeft()), wrapping, index.data(detailRole).toString());
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {1, areasOf(option, index).second.bottom() + padding};
    }

private:
    static constexpr int textLeft = 36;
    static constexpr int padding = 6;
    static constexpr int wrapping = Qt::TextWordWrap;

    std::pair<QRect, QRect> areasOf(const QStyleOptionViewItem& option, const QModelIndex& index) const {
        const int width = m_list.viewport()->width() - textLeft - padding;
        const auto areaOf = [&](const QFont& font, const QString& text, int top) {
            return QRect(textLeft, top, width,
                         text.isEmpty() ? 0 : QFontMetrics(font).boundingRect(0, 0, width, 0, wrapping, text).height());
        };
        const QRect title = areaOf(boldFont(option.font), index.data().toString(), padding);
        return {title, areaOf(option.font, index.data(detailRole).toString(), title.bottom() + 2)};
    }

    const QListWidget& m_list;
};

} // namespace

WhyPane::WhyPane(QWidget* parent) : QListWidget(parent) {
    setObjectName(toQt("why"));
    setAccessibleName(tr("Why the selected row differs"));
    setFrameShape(QFrame::NoFrame);
    setItemDelegate(new StepDelegate(*this));
    setResizeMode(Adjust);
    setWordWrap(true); // so that a new width asks for new heights
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
    m_refreshSoon.setSingleShot(true);
    connect(&m_refreshSoon, &QTimer::timeout, this, &WhyPane::refresh);
    const auto follow = [this](const QListWidgetItem* step) {
        if (const QString id = step->data(rowRole).toString(); !id.isEmpty()) {
            emit rowWanted(id.toStdString());
        }
    };
    connect(this, &QListWidget::itemClicked, this, follow);
    connect(this, &QListWidget::itemActivated, this, follow);
}

void WhyPane::setRow(const Report* report, const Row* row) {
    m_report = report;
    m_row = row;
    m_refreshSoon.start();
}

void WhyPane::showEvent(QShowEvent* event) {
    QListWidget::showEvent(event);
    m_refreshSoon.start();
}

void WhyPane::refresh() {
    constexpr qsizetype longestDetail = 600;
    clear();
    for (const WhyStep& step : isVisible() && m_row != nullptr ? whySteps(*m_report, *m_row) : std::vector<WhyStep>()) {
        auto* entry = new QListWidgetItem(toQt(step.title), this);
        const QString detail = toQt(step.detail);
        entry->setData(detailRole, detail.size() > longestDetail ? detail.left(longestDetail) + u'…' : detail);
        entry->setData(rootRole, step.isRoot);
        entry->setData(rowRole, toQt(step.rowId));
    }
}

void WhyPane::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() == 0) {
        QPainter painter(viewport());
        painter.setPen(colour(Tone::Muted));
        painter.drawText(viewport()->rect().adjusted(12, 12, -12, 0), Qt::TextWordWrap,
                         tr("Select a difference to see what it comes from."));
    }
}

} // namespace plandiff::ui
