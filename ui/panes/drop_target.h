// Takes files and text that are dragged onto the window, and lights up the side that they would go to.
#pragma once

#include "core/base/per_side.h"

#include <QWidget>

class QMimeData;

namespace plandiff::ui {

/// Lies over `area`, whose drag events it watches.
class DropTarget : public QWidget {
    Q_OBJECT

public:
    /// `boundary` gives the x at which the right side starts.
    DropTarget(QWidget& area, std::function<int()> boundary);

    bool isLit(Side side) const { return isVisible() && m_lit[side]; }

signals:
    void dropped(const QMimeData& data, plandiff::Side side);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Side sideAt(const QPointF& position) const;
    void follow(QDragMoveEvent& drag);

    std::function<int()> m_boundary;
    PerSide<bool> m_lit;
};

} // namespace plandiff::ui
