#include "ui/widgets/strip.h"

#include <QPainter>

namespace plandiff::ui {

void Strip::setTone(Tone tone) {
    m_tone = tone;
    update();
}

void Strip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const bool isPlain = m_tone == Tone::Window || m_tone == Tone::Base;
    painter.fillRect(rect(), isPlain ? colour(m_tone) : tint(m_tone, 0.11F));
    painter.fillRect(0, height() - 1, width(), 1, isPlain ? colour(Tone::Border) : tint(m_tone, 0.35F));
}

} // namespace plandiff::ui
