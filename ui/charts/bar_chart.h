// For each thing, what the left plan does beside what the right does, as stacked bars that are picked with the mouse or
// the keyboard. The only user of Qt Charts.
#pragma once

#include "ui/charts/bar_data.h"

#include <QWidget>

class QChartView;

namespace plandiff::ui {

class BarChart : public QWidget {
    Q_OBJECT

public:
    explicit BarChart(QWidget* parent = nullptr);

    void setContent(BarData content);
    void setFacet(const std::optional<Facet>& facet);
    const BarData& content() const { return m_content; }
    /// In this widget's coordinates.
    QRect areaOf(std::size_t bar) const;

signals:
    void picked(const plandiff::ui::Facet& facet);
    void focusMoved(const QRect& area);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    int rowHeight() const { return fontMetrics().height() + 6; }
    QChartView* plotOf(Side side);
    void pickFocused();
    int labelWidth() const;
    std::optional<std::size_t> barAt(const QPoint& position) const;
    QString describe(std::size_t bar) const;
    void plot();
    void placePlot();
    void focusBar(std::size_t bar);

    BarData m_content;
    std::optional<Facet> m_facet;
    std::size_t m_focused = 0;
    PerSide<QChartView*> m_views;
};

} // namespace plandiff::ui
