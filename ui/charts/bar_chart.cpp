#include "ui/charts/bar_chart.h"

#include "core/wording/wording.h"
#include "ui/support/marked_string.h"
#include "ui/support/strings.h"
#include "ui/theme/colours.h"

#include <utility>

#include <QBarSet>
#include <QChartView>
#include <QGraphicsLayout>
#include <QHelpEvent>

#include <QHorizontalStackedBarSeries>
#include <QToolTip>
#include <QValueAxis>

#include <fmt/format.h>

namespace plandiff::ui {
namespace {

constexpr int edge = 6;

std::size_t longest(const BarData& content) {
    std::size_t most = 1;
    for (const Bar& bar : content.bars) {
        most = std::max({most, lengthOf(bar.actions.left), lengthOf(bar.actions.right)});
    }
    return most;
}

} // namespace

BarChart::BarChart(QWidget* parent) : QWidget(parent) {
    setObjectName(toQt("chart"));
    setAccessibleName(tr("What each plan does"));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
}

void BarChart::setContent(BarData content) {
    m_content = std::move(content);

    setFixedHeight(static_cast<int>(m_content.bars.size() + 1) * rowHeight());
    m_focused = 0;
    setAccessibleDescription(m_content.bars.empty() ? QString() : describe(0));
    plot();
    update();
}

void BarChart::setFacet(const std::optional<Facet>& facet) {
    m_facet = facet;
    update();
}

int BarChart::labelWidth() const {
    int widest = 0;
    for (const Bar& bar : m_content.bars) {
        widest = std::max(widest, fontMetrics().horizontalAdvance(toQt(bar.facet.label())));
    }
    return std::min(widest + 1, width() * 40 / 100);
}

QRect BarChart::areaOf(std::size_t bar) const {
    return {0, static_cast<int>(bar + 1) * rowHeight(), width(), rowHeight()};
}

std::optional<std::size_t> BarChart::barAt(const QPoint& position) const {
    const auto bar = static_cast<std::size_t>((position.y() / rowHeight()) - 1);
    return bar < m_content.bars.size() ? std::optional(bar) : std::nullopt;
}

QString BarChart::describe(std::size_t bar) const {
    const auto& [facet, actions] = m_content.bars[bar];
    return toQt(m_content.isOfOnePlan ? concat(facet.label(), "\n", actions.right.inWords())
                                      : fmt::format("{}\nLeft: {}\nRight: {}", facet.label(), actions.left.inWords(),
                                                    actions.right.inWords()));
}

// Qt Charts draws the bars. Its axis labels are parsed as HTML and elide at the end, so ours are painted beside it.
void BarChart::plot() {
    for (const Side side : bothSides) {
        delete std::exchange(m_views[side], nullptr);
        if (!m_content.bars.empty() && (side == Side::Right || !m_content.isOfOnePlan)) {
            m_views[side] = plotOf(side);
        }
    }
    placePlot();
}

QChartView* BarChart::plotOf(Side side) {
    auto* series = new QHorizontalStackedBarSeries;
    series->setBarWidth(0.62);
    for (const Action action : drawnActions) {
        auto* set = new QBarSet(toQt(nameOf(action)));
        for (const Bar& bar : m_content.bars) {
            set->append(static_cast<qreal>(bar.actions[side][action]));
        }
        set->setColor(colourOf(action));
        set->setPen(Qt::NoPen);
        series->append(set);
    }
    auto* chart = new QChart;
    chart->addSeries(series);
    for (const Qt::Alignment edgeOfAxis : {Qt::AlignBottom, Qt::AlignLeft}) {
        auto* axis = new QValueAxis;
        chart->addAxis(axis, edgeOfAxis);
        series->attachAxis(axis);
        axis->hide();
        if (edgeOfAxis == Qt::AlignBottom) {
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
    auto* view = new QChartView(chart, this);
    view->setAttribute(Qt::WA_TransparentForMouseEvents);
    view->setFocusPolicy(Qt::NoFocus);
    view->setAcceptDrops(false);
    view->setAutoFillBackground(false);
    view->viewport()->setAutoFillBackground(false);
    view->show();
    return view;
}

void BarChart::placePlot() {
    const int start = labelWidth() + (3 * edge);
    const int column = (width() - start) / (m_content.isOfOnePlan ? 1 : 2);
    const int numberWidth = fontMetrics().horizontalAdvance(toQt(grouped(longest(m_content)))) + (4 * edge);
    for (const Side side : bothSides) {
        if (QChartView* view = m_views[side]) {
            view->setGeometry(side == Side::Left ? start : width() - column, rowHeight(),
                              std::max(1, column - numberWidth), height() - rowHeight());
            view->chart()->setPlotArea(view->rect());
        }
    }
}

void BarChart::resizeEvent(QResizeEvent* /*event*/) {
    placePlot();
}

void BarChart::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    const int labels = labelWidth();
    const std::size_t most = longest(m_content);
    painter.setPen(colour(Tone::Muted));
    for (const Side side : bothSides) {
        if (m_views[side] != nullptr && !m_content.isOfOnePlan) {
            painter.drawText(QRect(m_views[side]->x(), 0, width(), rowHeight()), Qt::AlignVCenter,
                             side == Side::Left ? tr("Left plan") : tr("Right plan"));
        }
    }
    for (std::size_t i = 0; i < m_content.bars.size(); ++i) {
        const Bar& bar = m_content.bars[i];
        const QRect area = areaOf(i);
        if (!event->rect().intersects(area)) {
            continue;
        }
        if (bar.facet == m_facet) {
            painter.fillRect(area, tint(Tone::Accent, 0.15F));
        }
        if (hasFocus() && i == m_focused) {
            painter.setPen(colour(Tone::Accent));
            painter.drawRect(area.adjusted(0, 0, -1, -1));
        }
        painter.setPen(colour(Tone::Text));
        painter.drawText(QRect(edge, area.top(), labels, area.height()), Qt::AlignVCenter | Qt::AlignRight,
                         elided({toQt(bar.facet.label())}, QFontMetricsF(font()), labels).text);
        for (const Side side : bothSides) {
            if (const QChartView* view = m_views[side]) {
                const std::size_t length = lengthOf(bar.actions[side]);
                const int end = view->x() + static_cast<int>(view->width() * length / most);
                painter.drawText(area.adjusted(end + (length > 0 ? edge : 0), 0, 0, 0), Qt::AlignVCenter,
                                 toQt(grouped(length)));
            }
        }
    }
}

bool BarChart::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto& help = *static_cast<QHelpEvent*>(event);
    if (const auto bar = barAt(help.pos())) {
        QToolTip::showText(help.globalPos(), plainToolTip(describe(*bar) + tr("\nClick to show only these")), this,
                           areaOf(*bar));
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
    emit focusMoved(areaOf(bar));
    update();
}

void BarChart::pickFocused() {
    emit picked(m_content.bars[m_focused].facet);
}

} // namespace plandiff::ui
