// Actions left against right, and differences by module and by type. Nothing is drawn until it is looked at.
#pragma once

#include "ui/charts/chart_panel.h"

#include <QTimer>

namespace plandiff::ui {

class ChartsPane : public QWidget {
    Q_OBJECT

public:
    explicit ChartsPane(QWidget* parent = nullptr);

    void setOpenPair(OpenPairPtr openPair);
    /// Marks the bar that the tree is filtered by.
    void setFacet(const std::optional<Facet>& facet);

signals:
    void facetPicked(const plandiff::ui::Facet& facet);

protected:
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void invalidate();
    void drawNext();

    OpenPairPtr m_openPair;
    std::array<ChartPanel*, 3> m_panels{}; ///< in the order of Facet::Kind
    std::size_t m_drawn = 0;
    QTimer m_drawSoon; ///< one chart in each turn of the event loop
};

} // namespace plandiff::ui
