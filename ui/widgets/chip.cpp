#include "ui/widgets/chip.h"

#include "ui/theme/icons.h"

#include <QPainter>

namespace plandiff::ui {
namespace {

constexpr int textLeft = 29;
constexpr int textRight = 12;

} // namespace

Chip::Chip(Look look) : m_look(look) {
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

QSize Chip::sizeHint() const {
    return {textLeft + fontMetrics().horizontalAdvance(text()) + textRight, fontMetrics().height() + 10};
}

void Chip::paintEvent(QPaintEvent* /*event*/) {
    const bool isOff = isCheckable() && !isChecked();
    const bool isLit = isEnabled() && !isOff;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QPen outline(isLit ? tint(m_look.tone, 0.5F) : colour(Tone::Border), 1, isOff ? Qt::DashLine : Qt::SolidLine);
    painter.setPen(hasFocus() ? QPen(colour(Tone::Accent), 2) : outline);
    painter.setBrush(isLit ? QBrush(tint(m_look.tone, underMouse() ? 0.18F : 0.09F)) : QBrush());
    const qreal inset = painter.pen().widthF() / 2;
    const QRectF area = QRectF(rect()).adjusted(inset, inset, -inset, -inset);
    painter.drawRoundedRect(area, area.height() / 2, area.height() / 2);

    const QColor faint = isEnabled() ? colour(Tone::Muted) : tint(Tone::Muted, 0.65F);
    paintIcon(painter, {10, (height() - 14) / 2.0, 14, 14}, m_look.icon, isLit ? colour(m_look.tone) : faint);
    QFont textFont = font();
    textFont.setStrikeOut(isOff);
    painter.setFont(textFont);
    painter.setPen(isLit ? colour(Tone::Text) : faint);
    painter.drawText(rect().adjusted(textLeft, 0, 0, 0), Qt::AlignVCenter, text());
}

} // namespace plandiff::ui
