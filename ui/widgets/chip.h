// A rounded button with an icon. A checkable one is struck through while it is off.
#pragma once

#include "ui/theme/colours.h"

#include <QAbstractButton>

namespace plandiff::ui {

class Chip : public QAbstractButton {
public:
    explicit Chip(Look look);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Look m_look;
};

} // namespace plandiff::ui
