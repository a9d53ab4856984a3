#include "ui/panes/comparison_page.h"

#include "ui/support/strings.h"
#include "ui/tree/overview_bar.h"
#include "ui/widgets/ruled_splitter.h"

#include <QBoxLayout>
#include <QTabBar>
#include <QTabWidget>

namespace plandiff::ui {
namespace {

constexpr int usualPaneHeight = 230;

template <typename Layout>
Layout* flush(Layout* layout) {
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    return layout;
}

} // namespace

ComparisonPage::ComparisonPage(QWidget* parent)
    : QWidget(parent), m_banner(new VerdictBanner), m_filterBar(new FilterBar(m_model)), m_header(new PlanHeader),
      m_view(new DiffView(m_model)), m_details(new DetailPane), m_charts(new ChartsPane), m_tabs(new QTabWidget),
      m_splitter(new RuledSplitter(Qt::Vertical)) {
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setAccessibleName(tr("Details or charts"));
    m_tabs->setCornerWidget(m_details->buttons());
    m_tabs->addTab(m_details, tr("Details"));
    m_tabs->addTab(m_charts, tr("Charts"));
    m_splitter->addWidget(makeTree());
    m_splitter->addWidget(m_tabs);
    m_splitter->setCollapsible(0, false);
    m_splitter->setSizes({usualPaneHeight * 7 / 4, usualPaneHeight});
    auto* layout = flush(new QVBoxLayout(this));
    layout->addWidget(m_banner);
    layout->addWidget(m_filterBar);
    layout->addWidget(m_splitter, 1);

    connect(m_header, &PlanHeader::columnsChanged, m_view, [this] { m_view->setColumns(m_header->columns()); });
    connect(m_view, &DiffView::currentRowChanged, m_details, [this] { m_details->setRow(m_view->currentRow()); });
    // The row that the details point to goes with the outline.
    connect(&m_model, &OutlineModel::modelAboutToBeReset, m_details, [this] { m_details->setRow(nullptr); });
    connect(m_details, &DetailPane::jumpWanted, m_view, &DiffView::jumpToTarget);
    connect(m_charts, &ChartsPane::facetPicked, this, [this](const Facet& facet) {
        Filter filter = m_model.filter();
        filter.facet = filter.facet == facet ? std::nullopt : std::optional(facet);
        m_model.setFilter(filter);
    });
    connect(&m_model, &OutlineModel::filterChanged, m_charts, [this] { m_charts->setFacet(m_model.filter().facet); });
}

ComparisonPage::~ComparisonPage() {
    // Before the model, which they refer to.
    delete m_splitter;
    delete m_filterBar;
}

QWidget* ComparisonPage::makeTree() {
    auto* tree = new QWidget;
    auto* rows = flush(new QHBoxLayout);
    rows->addWidget(m_view);
    rows->addWidget(new OverviewBar(m_model, *m_view));
    auto* layout = flush(new QVBoxLayout(tree));
    layout->addWidget(m_header);
    layout->addLayout(rows, 1);
    return tree;
}

void ComparisonPage::setOpenPair(const OpenPairPtr& openPair, bool keepsPlace) {
    m_model.setOpenPair(openPair, keepsPlace);
    m_charts->setOpenPair(openPair);
    if (openPair->report) {
        m_banner->setOpenPair(*openPair);
        m_header->setOpenPair(*openPair);
    }
}

void ComparisonPage::showPane(QWidget& pane) {
    if (m_splitter->sizes().back() == 0) {
        m_splitter->setSizes({m_splitter->height() - usualPaneHeight, usualPaneHeight});
    }
    m_tabs->setCurrentWidget(&pane);
    pane.setFocus();
}

} // namespace plandiff::ui
