#include "ui/panes/drop_target.h"

#include "ui/support/strings.h"
#include "ui/theme/icons.h"

#include <utility>

#include <QDragMoveEvent>
#include <QMimeData>
#include <QPainter>
#include <QUrl>

#include <fmt/format.h>

namespace plandiff::ui {
namespace {

/// Never a move, after which the file manager would delete the plan.
void acceptAsCopy(QDropEvent& event) {
    event.setDropAction(Qt::CopyAction);
    event.setAccepted(event.possibleActions().testFlag(Qt::CopyAction));
}

} // namespace

DropTarget::DropTarget(QWidget& area, std::function<int()> boundary) : QWidget(&area), m_boundary(std::move(boundary)) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    area.setAcceptDrops(true);
    area.installEventFilter(this);
    hide();
}

Side DropTarget::sideAt(const QPointF& position) const {
    return position.x() < m_boundary() ? Side::Left : Side::Right;
}

bool DropTarget::eventFilter(QObject* watched, QEvent* event) {
    switch (event->type()) {
    case QEvent::DragEnter:
    case QEvent::DragMove:
        follow(*static_cast<QDragMoveEvent*>(event));
        return true;
    case QEvent::DragLeave:
        hide();
        return true;
    case QEvent::Drop: {
        auto& drop = *static_cast<QDropEvent*>(event);
        hide();
        acceptAsCopy(drop);
        emit dropped(*drop.mimeData(), sideAt(drop.position()));
        return true;
    }
    default:
        return QWidget::eventFilter(watched, event);
    }
}

void DropTarget::follow(QDragMoveEvent& drag) {
    // Text dragged out of this window is not a plan. What cannot be opened is taken, so that the drop can say why.
    const QMimeData& dragged = *drag.mimeData();
    if (drag.source() != nullptr || !(dragged.hasUrls() || dragged.hasText())) {
        drag.ignore();
        return;
    }
    acceptAsCopy(drag);
    // Reading the data asks the other program for it, so do that once.
    const bool takesBoth = drag.type() == QEvent::DragEnter ? dragged.urls().size() == 2 : m_lit.left && m_lit.right;
    const PerSide<bool> lit = perSide([&](Side side) { return takesBoth || side == sideAt(drag.position()); });
    if (std::exchange(m_lit, lit) != lit || !isVisible()) {
        setGeometry(parentWidget()->rect());
        raise();
        show();
        update();
    }
}

void DropTarget::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(boldFont(font(), 1.5));
    const int boundary = m_boundary();
    for (const Side side : bothSides) {
        if (!m_lit[side]) {
            continue;
        }
        const QRectF whole =
            side == Side::Left ? QRectF(0, 0, boundary, height()) : QRectF(boundary, 0, width() - boundary, height());
        const QRectF area = whole.adjusted(6, 6, -6, -6);
        QColor wash = tint(Tone::Accent, 0.12F);
        wash.setAlphaF(0.94F);
        painter.setBrush(wash);
        painter.setPen(QPen(colour(Tone::Accent), 2));
        painter.drawRoundedRect(area, 10, 10);
        paintIcon(painter, {area.center() - QPointF(28, 76), QSizeF(56, 56)}, "file", colour(Tone::Accent));
        painter.drawText(area, Qt::AlignCenter, toQt(fmt::format("Open as the {} plan", nameOf(side))));
    }
}

} // namespace plandiff::ui
