// Labels that never take their text for markup.
#pragma once

#include "ui/theme/colours.h"

#include <QLabel>

class QToolButton;

namespace plandiff::ui {

QLabel* plainLabel(const QString& text = {}, QPalette::ColorRole role = QPalette::WindowText);
/// Wraps, and never forces its window to be wider.
QLabel* wrappingLabel(const QString& text = {}, QPalette::ColorRole role = QPalette::WindowText);
/// A flat button with an icon alone; `name` is its tooltip and accessible name.
QToolButton* iconButton(std::string_view iconName, const QString& name);

/// One line that elides to its width.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(Qt::TextElideMode mode, QPalette::ColorRole role = QPalette::WindowText);

    QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Qt::TextElideMode m_mode;
};

class IconLabel : public QWidget {
public:
    explicit IconLabel(int side, Look look = {Tone::Muted, "info"});

    void setLook(Look look);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Look m_look;
};

} // namespace plandiff::ui
