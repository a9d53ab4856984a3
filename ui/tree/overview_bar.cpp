#include "ui/tree/overview_bar.h"

#include "ui/support/strings.h"
#include "ui/theme/colours.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

#include <algorithm>

namespace plandiff::ui {
namespace {

/// One callout among 100,000 rows is still there to see and to hit.
constexpr qreal leastBandHeight = 4;

} // namespace

OverviewBar::OverviewBar(const OutlineModel& model, DiffView& view, QWidget* parent)
    : QWidget(parent), m_model(model), m_view(view) {
    setObjectName(toQt("overview"));
    setAccessibleName(tr("Overview of the differences"));
    setToolTip(tr("All rows in miniature. Click to go there."));
    setFixedWidth(14);
    setCursor(Qt::PointingHandCursor);
    const auto repaintLater = [this] { update(); };
    connect(&model, &OutlineModel::modelReset, this, repaintLater);
    connect(&model, &OutlineModel::dataChanged, this, repaintLater);
    connect(view.verticalScrollBar(), &QScrollBar::valueChanged, this, repaintLater);
}

qreal OverviewBar::pixelsPerRow() const {
    return std::min<qreal>(m_view.rowHeight(), height() / std::max<qreal>(1, m_model.rowCount()));
}

std::vector<OverviewBar::Band> OverviewBar::bands() const {
    std::vector<Band> result;
    for (int row = 0; row < m_model.rowCount(); row = result.back().end) {
        const Node& group = m_model.node(m_model.nodeAt(row));
        result.push_back({group.row->group, row, m_model.rowOf(group.end - 1) + 1});
    }
    // Short bands last, so that they are painted over their neighbours.
    std::ranges::stable_sort(result, std::greater(), [](const Band& band) { return band.end - band.begin; });
    return result;
}

void OverviewBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colour(Tone::Window));
    painter.fillRect(0, 0, 1, height(), colour(Tone::Border));
    const qreal scale = pixelsPerRow();
    const auto areaOf = [&](int begin, int end) {
        const qreal extent = std::max(leastBandHeight, (end - begin) * scale);
        return QRectF(4, std::min(begin * scale, height() - extent), width() - 7, extent);
    };
    for (const Band& band : bands()) {
        const bool isCalm = band.group == Group::Order || band.group == Group::Unchanged;
        painter.fillRect(areaOf(band.begin, band.end), tint(lookOf(band.group).tone, isCalm ? 0.3F : 0.4F));
    }
    // A tick for each difference, and at most one for each line of pixels.
    for (const Stop stop : {Stop::Difference, Stop::Callout, Stop::Risk}) {
        const std::vector<int>& stops = stopsOf(m_model.outline(), stop);
        const std::size_t stride = 1 + stops.size() / std::max(1, height());
        for (std::size_t i = 0; i < stops.size(); i += stride) {
            const int row = m_model.rowOf(stops[i]);
            const QRectF area = areaOf(row, row + 1);
            const QRectF tick(area.left(), area.center().y() - 2, area.width(), 4);
            painter.fillRect(stop == Stop::Risk ? tick.adjusted(-3, 0, 3, 1) : tick,
                             colour(stop == Stop::Risk ? Tone::Red : lookOf(m_model.node(stops[i]).row->group).tone));
        }
    }
    if (const QScrollBar& bar = *m_view.verticalScrollBar(); bar.maximum() > 0) {
        painter.setPen(colour(Tone::Text));
        painter.drawRect(areaOf(bar.value(), bar.value() + bar.pageStep()).adjusted(-2, 0, 1, -1));
    }
}

void OverviewBar::mousePressEvent(QMouseEvent* event) {
    if (m_model.rowCount() == 0) {
        return;
    }
    const qreal y = event->position().y();
    const qreal scale = pixelsPerRow();
    int row = std::clamp(static_cast<int>(y / scale), 0, m_model.rowCount() - 1);
    for (const Band& band : bands()) {
        const bool isEnlarged = (band.end - band.begin) * scale < leastBandHeight;
        if (isEnlarged && std::abs(y - band.begin * scale) <= leastBandHeight) {
            row = band.begin;
        }
    }
    m_view.setCurrentIndex(m_model.index(row));
    m_view.scrollTo(m_model.index(row), QAbstractItemView::PositionAtCenter);
    m_view.setFocus();
}

void OverviewBar::mouseMoveEvent(QMouseEvent* event) {
    mousePressEvent(event);
}

} // namespace plandiff::ui
