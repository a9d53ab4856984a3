#include "ui/charts/charts_pane.h"

#include "ui/support/strings.h"

#include <QBoxLayout>
#include <QEvent>

namespace plandiff::ui {

ChartsPane::ChartsPane(QWidget* parent) : QWidget(parent) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    constexpr std::array names{"actionChart", "moduleChart", "typeChart"};
    for (std::size_t i = 0; i < m_panels.size(); ++i) {
        ChartPanel* panel = m_panels.at(i) = new ChartPanel;
        panel->chart().setObjectName(toQt(names.at(i)));
        layout->addWidget(panel, i == 0 ? 5 : 6);
        connect(&panel->chart(), &BarChart::picked, this, &ChartsPane::facetPicked);
    }
    setFocusProxy(&m_panels.front()->chart());
    m_drawSoon.setSingleShot(true);
    connect(&m_drawSoon, &QTimer::timeout, this, &ChartsPane::drawNext);
}

void ChartsPane::setOpenPair(OpenPairPtr openPair) {
    m_openPair = std::move(openPair);
    invalidate();
}

void ChartsPane::setFacet(const std::optional<Facet>& facet) {
    for (ChartPanel* panel : m_panels) {
        panel->chart().setFacet(facet);
    }
}

void ChartsPane::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        invalidate();
    }
}

void ChartsPane::showEvent(QShowEvent* /*event*/) {
    m_drawSoon.start();
}

void ChartsPane::invalidate() {
    m_drawn = 0;
    m_drawSoon.start();
}

void ChartsPane::drawNext() {
    if (isVisible() && m_drawn < m_panels.size() && m_openPair && m_openPair->report) {
        const auto kind = static_cast<Facet::Kind>(m_drawn);
        m_panels.at(m_drawn)->setContent(barsBy(kind, *m_openPair), kind == Facet::Kind::Action);
        ++m_drawn;
        m_drawSoon.start();
    }
}

} // namespace plandiff::ui
