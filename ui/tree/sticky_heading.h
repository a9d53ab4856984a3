// Lies over the tree's top row and shows the resource that it belongs to, while that has scrolled out of view.
#pragma once

#include "ui/models/outline_model.h"

#include <QAbstractItemView>

namespace plandiff::ui {

class StickyHeading : public QWidget {
    Q_OBJECT

public:
    StickyHeading(const OutlineModel& model, QAbstractItemView& view);

    /// Call it whenever the top row may have changed.
    void follow();
    /// Not valid while it is hidden.
    QModelIndex heading() const;

signals:
    void clicked();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    const OutlineModel& m_model;
    QAbstractItemView& m_view;
};

} // namespace plandiff::ui
