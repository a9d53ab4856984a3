#include "ui/widgets/labels.h"

#include "ui/support/strings.h"
#include "ui/theme/icons.h"
#include "ui/widgets/cell_writer.h"

#include <QPainter>
#include <QToolButton>

namespace plandiff::ui {

QLabel* plainLabel(const QString& text, QPalette::ColorRole role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setForegroundRole(role);
    label->setText(text);
    return label;
}

QLabel* wrappingLabel(const QString& text, QPalette::ColorRole role) {
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    label->setMinimumWidth(100);
    return label;
}

QToolButton* iconButton(std::string_view iconName, const QString& name) {
    auto* button = new QToolButton;
    button->setIcon(icon(iconName, Tone::Muted));
    button->setAutoRaise(true);
    button->setToolTip(name);
    button->setAccessibleName(name);
    return button;
}

ElidedLabel::ElidedLabel(Qt::TextElideMode mode, QPalette::ColorRole role) : m_mode(mode) {
    setTextFormat(Qt::PlainText);
    setForegroundRole(role);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const bool isShort = !m_shortText.isEmpty() && !(fits() && m_peer->fits());
    painter.drawText(contentsRect(), static_cast<int>(alignment()),
                     fontMetrics().elidedText(isShort ? m_shortText : text(), m_mode, contentsRect().width() + 1));
}

void CountsLabel::setCounts(const ActionCounts& counts) {
    m_counts = counts;
    setTextFormat(Qt::PlainText);
    setText(toQt(counts.inWords()));
    setToolTip(plainToolTip(text()));
}

QSize CountsLabel::minimumSizeHint() const {
    // A CellWriter centres the capitals, so what hangs below them needs as much room above.
    return {static_cast<int>(CellWriter::widthOfSymbols(m_counts, font())),
            fontMetrics().capHeight() + (2 * (fontMetrics().descent() + 1))};
}

void CountsLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    CellWriter(painter, rect()).actionCounts(m_counts, font());
}

IconLabel::IconLabel(int side, Look look) : m_look(look) {
    setFixedSize(side, side);
}

void IconLabel::setLook(Look look) {
    m_look = look;
    update();
}

void IconLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintIcon(painter, rect(), m_look.icon, colour(m_look.tone));
}

} // namespace plandiff::ui
