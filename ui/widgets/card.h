// A large button with an icon, a title and a line of explanation.
#pragma once

#include "ui/theme/colours.h"

#include <QAbstractButton>

namespace plandiff::ui {

class Card : public QAbstractButton {
public:
    enum class Shape { Compact, DropZone };

    explicit Card(Shape shape);

    void setContent(Look look, const QString& title, const QString& detail);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Shape m_shape;
    Look m_look;
    QString m_title;
    QString m_detail;
};

} // namespace plandiff::ui
