#include "ui/widgets/card.h"

#include "ui/theme/icons.h"

#include <QPainter>

namespace plandiff::ui {

Card::Card(Shape shape) : m_shape(shape) {
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Expanding, shape == Shape::DropZone ? QSizePolicy::Preferred : QSizePolicy::Fixed);
}

void Card::setContent(Look look, const QString& title, const QString& detail) {
    m_look = look;
    m_title = title;
    m_detail = detail;
    setAccessibleName(title);
    setAccessibleDescription(detail);
    update();
}

QSize Card::sizeHint() const {
    return {200, m_shape == Shape::DropZone ? 190 : 2 * fontMetrics().height() + 26};
}

QSize Card::minimumSizeHint() const {
    return {120, std::min(sizeHint().height(), 120)};
}

void Card::paintEvent(QPaintEvent* /*event*/) {
    const bool isZone = m_shape == Shape::DropZone;
    const bool isActive = underMouse() || (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange));
    const bool isEmptyZone = isZone && m_look.tone == Tone::Muted;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor resting = isZone ? tint(m_look.tone, 0.55F) : colour(Tone::Border);
    painter.setPen(
        QPen(isActive ? colour(Tone::Accent) : resting, isZone ? 1.5 : 1, isEmptyZone ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(isActive ? tint(Tone::Accent, 0.05F) : colour(Tone::Base));
    painter.drawRoundedRect(QRectF(contentsRect()).adjusted(1.5, 1.5, -1.5, -1.5), 9, 9);

    const int middle = height() / 2;
    paintIcon(painter, isZone ? QRectF(width() / 2.0 - 22, middle - 50, 44, 44) : QRectF(14, middle - 10, 20, 20),
              m_look.icon, colour(m_look.tone));
    const int left = isZone ? 14 : 44;
    const int lineHeight = fontMetrics().height() + (isZone ? 7 : 2);
    QRect line(left, isZone ? middle + 2 : middle - lineHeight, width() - left - (isZone ? 14 : 6), lineHeight);
    const auto write = [&](const QString& words, const QFont& lineFont, Tone tone) {
        painter.setFont(lineFont);
        painter.setPen(colour(tone));
        painter.drawText(line, isZone ? Qt::AlignCenter : Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(words, Qt::ElideMiddle, line.width()));
        line.translate(0, lineHeight);
    };
    write(m_title, boldFont(font(), isZone ? 1.2 : 1), Tone::Text);
    write(m_detail, font(), Tone::Muted);
}

} // namespace plandiff::ui
