#include "ui/charts/charts_pane.h"

#include "ui/support/strings.h"
#include "ui/widgets/grouping_box.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QEvent>
#include <QPainter>
#include <QScrollArea>
#include <ranges>

namespace plandiff::ui {

ChartsPane::ChartsPane(QWidget* parent)
    : QWidget(parent), m_grouping(new GroupingBox),
      m_remark(new ElidedLabel(Qt::ElideRight, QPalette::PlaceholderText)) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_grouping->setObjectName(toQt("chartGrouping"));
    m_remark->setObjectName(toQt("chartRemark"));
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setBackgroundRole(QPalette::Base);
    scroller->setWidgetResizable(true);
    scroller->setWidget(m_chart);
    auto* top = new QHBoxLayout;
    top->setSpacing(12);
    top->addWidget(m_grouping);
    top->addWidget(m_remark, 1);
    top->addStretch(1); // for the legend
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 6, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(scroller, 1);
    setFocusProxy(m_chart);
    m_drawSoon.setSingleShot(true);
    connect(&m_drawSoon, &QTimer::timeout, this, &ChartsPane::draw);
    connect(m_grouping, &QComboBox::activated, this, &ChartsPane::draw);
    connect(m_chart, &BarChart::focusMoved, scroller,
            [scroller](const QRect& area) { scroller->ensureVisible(0, area.center().y(), 0, area.height()); });
}

void ChartsPane::setOpenPair(OpenPairPtr openPair) {
    m_openPair = std::move(openPair);
    m_grouping->offer(m_openPair->breakdown);
    m_drawSoon.start();
}

void ChartsPane::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        m_drawSoon.start();
    }
}

void ChartsPane::showEvent(QShowEvent* /*event*/) {
    m_drawSoon.start();
}

void ChartsPane::draw() {
    if (!isVisible() || !m_openPair || !m_openPair->report) {
        return;
    }
    m_chart->setContent(barsBy(m_grouping->grouping(), *m_openPair));
    const BarData& content = m_chart->content();
    const QString hint = content.leftOut > 0
                             ? toQt(concat(grouped(content.leftOut), " with fewer actions are not drawn"))
                             : tr("Click a bar to filter the tree");
    m_remark->setText(content.bars.empty() ? tr("Nothing is done to any resource") : hint);
    update();
}

// The legend, at the far end of the top line.
void ChartsPane::paintEvent(QPaintEvent* /*event*/) {
    constexpr int swatch = 9;
    QPainter painter(this);
    painter.setPen(colour(Tone::Muted));
    QRect line(0, m_grouping->y(), width() - 12, m_grouping->height());
    for (const Action action : std::views::reverse(drawnActions)) {
        if (std::ranges::any_of(m_chart->content().bars, [&](const Bar& bar) {
                return bar.actions.left[action] + bar.actions.right[action] > 0;
            })) {
            const QString name = toQt(nameOf(action));
            const int left = line.right() - fontMetrics().horizontalAdvance(name) - swatch - 5;
            painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, name);
            painter.fillRect(left, line.center().y() - (swatch / 2), swatch, swatch, colourOf(action));
            line.setRight(left - 10);
        }
    }
}

} // namespace plandiff::ui
