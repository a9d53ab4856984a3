// What each plan does for each cause, unit, module or type. Nothing is drawn until it is looked at.
#pragma once

#include "ui/charts/bar_chart.h"

#include <QTimer>

class QLabel;

namespace plandiff::ui {

class GroupingBox;

class ChartsPane : public QWidget {
    Q_OBJECT

public:
    explicit ChartsPane(QWidget* parent = nullptr);

    void setOpenPair(OpenPairPtr openPair);
    BarChart& chart() { return *m_chart; }

protected:
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void draw();

    OpenPairPtr m_openPair;
    GroupingBox* m_grouping;
    QLabel* m_remark;
    BarChart* m_chart = new BarChart;
    QTimer m_drawSoon;
};

} // namespace plandiff::ui
