#include "ui/charts/bar_chart.h"

#include "ui/support/marked_string.h"
#include "ui/support/strings.h"

#include <QBarSet>
#include <QChartView>
#include <QGraphicsLayout>
#include <QHelpEvent>
#include <QHorizontalBarSeries>
#include <QHorizontalStackedBarSeries>
#include <QToolTip>
#include <QValueAxis>

#include <fmt/format.h>

namespace plandiff::ui {
namespace {

constexpr int edge = 6;

std::size_t lengthOf(const Bar& bar, bool isStacked) {
    return isStacked ? bar.values[0] + bar.values[1] : std::max(bar.values[0], bar.values[1]);
}

std::size_t longest(const BarData& content) {
    std::size_t most = 1;
    for (const Bar& bar : content.bars) {
        most = std::max(most, lengthOf(bar, content.isStacked));
    }
    return most;
}

} // namespace

BarChart::BarChart(QWidget* parent) : QWidget(parent) {
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
}

void BarChart::setContent(BarData content) {
    m_content = std::move(content);
    setAccessibleName(m_content.title);
    setFixedHeight(static_cast<int>(m_content.bars.size()) * rowHeight());
    m_focused = 0;
    setAccessibleDescription(m_content.bars.empty() ? m_content.remark : describe(0));
    plot();
    update();
}

void BarChart::setFacet(const std::optional<Facet>& facet) {
    m_facet = facet;
    update();
}

int BarChart::rowHeight(bool isStacked) const {
    return (fontMetrics().height() * (isStacked ? 2 : 3) / 2) + 5;
}

int BarChart::labelWidth() const {
    int widest = 0;
    for (const Bar& bar : m_content.bars) {
        widest = std::max(widest, fontMetrics().horizontalAdvance(bar.label));
    }
    return std::min(widest + 1, width() * 60 / 100);
}

QRect BarChart::areaOf(std::size_t bar) const {
    return {0, static_cast<int>(bar) * rowHeight(), width(), rowHeight()};
}

std::optional<std::size_t> BarChart::barAt(const QPoint& position) const {
    const auto bar = static_cast<std::size_t>(position.y() / rowHeight());
    return bar < m_content.bars.size() ? std::optional(bar) : std::nullopt;
}

QString BarChart::describe(std::size_t bar) const {
    const auto& [label, values, facet] = m_content.bars[bar];
    return label + toQt(fmt::format("\n{}: {}\n{}: {}", m_content.names[0], grouped(values[0]), m_content.names[1],
                                    grouped(values[1])));
}

// Qt Charts draws the bars. Its axis labels are parsed as HTML and elide at the end, so ours are painted beside it.
void BarChart::plot() {
    delete std::exchange(m_view, nullptr);
    if (m_content.bars.empty()) {
        return;
    }
    auto* series = m_content.isStacked ? static_cast<QAbstractBarSeries*>(new QHorizontalStackedBarSeries)
                                       : new QHorizontalBarSeries;
    series->setBarWidth(m_content.isStacked ? 0.62 : 0.76);
    for (std::size_t i = 0; i < m_content.names.size(); ++i) {
        auto* set = new QBarSet(toQt(m_content.names.at(i)));
        for (const Bar& bar : m_content.bars) {
            set->append(static_cast<qreal>(bar.values.at(i)));
        }
        set->setColor(tint(m_content.tones.at(i), 0.8F));
        set->setPen(Qt::NoPen);
        series->append(set);
    }
    auto* chart = new QChart;
    chart->addSeries(series);
    for (const Qt::Alignment side : {Qt::AlignBottom, Qt::AlignLeft}) {
        auto* axis = new QValueAxis;
        chart->addAxis(axis, side);
        series->attachAxis(axis);
        axis->hide();
        if (side == Qt::AlignBottom) {
            axis->setRange(0, static_cast<qreal>(longest(m_content)));
        } else {
            axis->setRange(-0.5, static_cast<qreal>(m_content.bars.size()) - 0.5);
            axis->setReverse();
        }
    }
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->setMargins({});
    m_view = new QChartView(chart, this);
    m_view->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_view->setFocusPolicy(Qt::NoFocus);
    m_view->setAcceptDrops(false);
    m_view->setAutoFillBackground(false);
    m_view->viewport()->setAutoFillBackground(false);
    placePlot();
    m_view->show();
}

void BarChart::placePlot() {
    if (m_view != nullptr) {
        const int left = labelWidth() + 3 * edge;
        const int numberWidth = fontMetrics().horizontalAdvance(toQt(grouped(longest(m_content)))) + 2 * edge;
        m_view->setGeometry(left, 0, std::max(1, width() - left - numberWidth), height());
        m_view->chart()->setPlotArea(m_view->rect());
    }
}

void BarChart::resizeEvent(QResizeEvent* /*event*/) {
    placePlot();
}

void BarChart::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    const int labels = labelWidth();
    const std::size_t most = longest(m_content);
    const auto writeNumber = [&](std::size_t value, const QRect& line) {
        const int end = m_view->x() + static_cast<int>(m_view->width() * value / most);
        painter.save();
        painter.setFont(m_content.isStacked ? font() : scaledFont(font(), 0.85));
        painter.drawText(line.adjusted(end + edge, 0, 0, 0), Qt::AlignVCenter | Qt::TextDontClip, toQt(grouped(value)));
        painter.restore();
    };
    for (std::size_t i = 0; i < m_content.bars.size(); ++i) {
        const Bar& bar = m_content.bars[i];
        const QRect area = areaOf(i);
        if (!event->rect().intersects(area)) {
            continue;
        }
        if (bar.facet && bar.facet == m_facet) {
            painter.fillRect(area, tint(Tone::Accent, 0.15F));
        }
        if (hasFocus() && i == m_focused) {
            painter.setPen(colour(Tone::Accent));
            painter.drawRect(area.adjusted(0, 0, -1, -1));
        }
        painter.setPen(colour(Tone::Text));
        painter.drawText(QRect(edge, area.top(), labels, area.height()), Qt::AlignVCenter | Qt::AlignRight,
                         elided({bar.label}, QFontMetricsF(font()), labels).text);
        if (m_content.isStacked) {
            writeNumber(lengthOf(bar, true), area);
        } else {
            writeNumber(bar.values[0], area.adjusted(0, 3, 0, -area.height() / 2));
            writeNumber(bar.values[1], area.adjusted(0, area.height() / 2, 0, -3));
        }
    }
}

bool BarChart::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto& help = *static_cast<QHelpEvent*>(event);
    if (const auto bar = barAt(help.pos())) {
        QToolTip::showText(help.globalPos(),
                           plainToolTip(describe(*bar) + (m_content.bars[*bar].facet
                                                              ? tr("\nClick to show only these")
                                                              : tr("\nMake the pane taller to see more of them"))),
                           this, areaOf(*bar));
    }
    return true;
}

void BarChart::mousePressEvent(QMouseEvent* event) {
    if (const auto bar = barAt(event->position().toPoint()); bar && event->button() == Qt::LeftButton) {
        m_focused = *bar;
        pickFocused();
    }
}

void BarChart::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Up && m_focused > 0) {
        focusBar(m_focused - 1);
    } else if (key == Qt::Key_Down && m_focused + 1 < m_content.bars.size()) {
        focusBar(m_focused + 1);
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) && !m_content.bars.empty()) {
        pickFocused();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void BarChart::focusBar(std::size_t bar) {
    m_focused = bar;
    setAccessibleDescription(describe(bar));
    update();
}

void BarChart::pickFocused() {
    if (const std::optional<Facet>& facet = m_content.bars[m_focused].facet) {
        emit picked(*facet);
    }
}

} // namespace plandiff::ui
