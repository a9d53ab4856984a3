// One chart with its title and legend. It never scrolls: the bars that do not fit are summed into one.
#pragma once

#include "ui/charts/bar_chart.h"
#include "ui/widgets/labels.h"

namespace plandiff::ui {

class ChartPanel : public QWidget {
public:
    explicit ChartPanel(QWidget* parent = nullptr);

    /// With `showsEveryBar` it asks for the room that they need.
    void setContent(BarData content, bool showsEveryBar);
    BarChart& chart() { return *m_chart; }

protected:
    void paintEvent(QPaintEvent* event) override;

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::size_t barsThatFit() const;

    BarData m_content;
    QWidget* m_room = new QWidget;
    ElidedLabel* m_title;
    ElidedLabel* m_remark;
    BarChart* m_chart;
};

} // namespace plandiff::ui
