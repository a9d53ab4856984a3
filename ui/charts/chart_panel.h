// One chart with its title and legend. Many bars scroll rather than shrink.
#pragma once

#include "ui/charts/bar_chart.h"
#include "ui/widgets/labels.h"

namespace plandiff::ui {

class ChartPanel : public QWidget {
public:
    explicit ChartPanel(QWidget* parent = nullptr);

    void setContent(BarData content);
    BarChart& chart() { return *m_chart; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ElidedLabel* m_title;
    ElidedLabel* m_remark;
    BarChart* m_chart;
};

} // namespace plandiff::ui
