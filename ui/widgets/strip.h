// A full-width band of the window, tinted, with a rule under it.
#pragma once

#include "ui/theme/colours.h"

#include <QWidget>

namespace plandiff::ui {

class Strip : public QWidget {
public:
    using QWidget::QWidget;

    void setTone(Tone tone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone = Tone::Window;
};

} // namespace plandiff::ui
