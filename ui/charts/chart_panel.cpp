#include "ui/charts/chart_panel.h"

#include "ui/support/strings.h"

#include <QBoxLayout>
#include <QPainter>
#include <QScrollArea>

namespace plandiff::ui {

ChartPanel::ChartPanel(QWidget* parent)
    : QWidget(parent), m_title(new ElidedLabel(Qt::ElideRight)),
      m_remark(new ElidedLabel(Qt::ElideRight, QPalette::PlaceholderText)), m_chart(new BarChart) {
    m_title->setFont(boldFont(font()));
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setBackgroundRole(QPalette::Base);
    scroller->setWidgetResizable(true);
    scroller->setWidget(m_chart);
    connect(m_chart, &BarChart::focusMoved, scroller,
            [scroller](const QRect& area) { scroller->ensureVisible(0, area.center().y(), 0, area.height()); });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 10, 12, 6);
    layout->setSpacing(4);
    layout->addWidget(m_title);
    layout->addWidget(m_remark);
    layout->addWidget(scroller, 1);
}

void ChartPanel::setContent(BarData content) {
    m_title->setText(content.title);
    m_remark->setText(content.remark.isEmpty() ? tr("Click a bar to filter the tree") : content.remark);
    m_chart->setContent(std::move(content));
    update();
}

// The legend, at the far end of the title's line.
void ChartPanel::paintEvent(QPaintEvent* /*event*/) {
    constexpr int swatch = 9;
    const BarData& content = m_chart->content();
    QPainter painter(this);
    painter.setPen(colour(Tone::Muted));
    QRect line = m_title->geometry();
    for (std::size_t i = content.names.size(); i-- > 0;) {
        const QString name = toQt(content.names.at(i));
        const int left = line.right() - fontMetrics().horizontalAdvance(name) - swatch - 5;
        const bool isUsed = std::ranges::any_of(content.bars, [i](const Bar& bar) { return bar.values.at(i) > 0; });
        if (isUsed && left > line.left() + m_title->sizeHint().width()) {
            painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, name);
            painter.fillRect(left, line.center().y() - swatch / 2, swatch, swatch, tint(content.tones.at(i), 0.8F));
            line.setRight(left - 10);
        }
    }
}

} // namespace plandiff::ui
