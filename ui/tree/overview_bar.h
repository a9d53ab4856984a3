// The whole tree in miniature, coloured by group. A click or a drag goes there.
#pragma once

#include "ui/tree/diff_view.h"

namespace plandiff::ui {

class OverviewBar : public QWidget {
    Q_OBJECT

public:
    OverviewBar(const OutlineModel& model, DiffView& view, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    /// Rows of one group, which are always next to each other.
    struct Band {
        Group group = Group::Changes;
        int begin = 0;
        int end = 0;
    };

    std::vector<Band> bands() const;
    qreal pixelsPerRow() const;

    const OutlineModel& m_model;
    DiffView& m_view;
};

} // namespace plandiff::ui
