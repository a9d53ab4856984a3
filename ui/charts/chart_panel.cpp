#include "ui/charts/chart_panel.h"

#include "ui/support/strings.h"

#include <QBoxLayout>
#include <QEvent>
#include <QPainter>

namespace plandiff::ui {

ChartPanel::ChartPanel(QWidget* parent)
    : QWidget(parent), m_title(new ElidedLabel(Qt::ElideRight)),
      m_remark(new ElidedLabel(Qt::ElideRight, QPalette::PlaceholderText)), m_chart(new BarChart) {
    m_title->setFont(boldFont(font()));
    m_chart->setParent(m_room);
    m_room->installEventFilter(this);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 10, 12, 6);
    layout->setSpacing(4);
    layout->addWidget(m_title);
    layout->addWidget(m_remark);
    layout->addWidget(m_room, 1);
}

void ChartPanel::setContent(BarData content, bool showsEveryBar) {
    m_title->setText(content.title);
    m_remark->setText(content.remark.isEmpty() ? tr("Click a bar to filter the tree") : content.remark);
    m_content = std::move(content);
    constexpr std::size_t fewestBars = 3;
    m_room->setMinimumHeight(m_chart->rowHeight(m_content.isStacked) *
                             static_cast<int>(showsEveryBar ? m_content.bars.size() : fewestBars));
    m_chart->setContent(fitted(m_content, barsThatFit()));
    update();
}

std::size_t ChartPanel::barsThatFit() const {
    return static_cast<std::size_t>(
        std::max(1, std::max(m_room->height(), m_room->minimumHeight()) / m_chart->rowHeight(m_content.isStacked)));
}

bool ChartPanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        m_chart->setFixedWidth(m_room->width());
        if (std::min(barsThatFit(), m_content.bars.size()) != m_chart->content().bars.size()) {
            m_chart->setContent(fitted(m_content, barsThatFit()));
        }
    }
    return QWidget::eventFilter(watched, event);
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
