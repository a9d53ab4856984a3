#include "ui/panes/comparison_page.h"

#include "ui/state/folder_overview.h"
#include "ui/support/strings.h"
#include "ui/tree/overview_bar.h"
#include "ui/widgets/ruled_splitter.h"

#include <QBoxLayout>
#include <fmt/format.h>

namespace plandiff::ui {
namespace {

constexpr int usualPaneHeight = 250;
constexpr int zoneWidth = 280;

template <typename Layout>
Layout* flush(Layout* layout) {
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    return layout;
}

} // namespace

ComparisonPage::ComparisonPage(ViewedStore viewed, QWidget* parent)
    : QWidget(parent), m_model(std::move(viewed)), m_banner(new VerdictBanner(m_model.viewed())),
      m_filterBar(new FilterBar(m_model)), m_header(new PlanHeader), m_view(new DiffView(m_model)),
      m_lower(new LowerPane), m_splitter(new RuledSplitter(Qt::Vertical)) {
    m_splitter->addWidget(makeTree());
    m_splitter->addWidget(m_lower);
    m_splitter->setCollapsible(0, false);
    m_splitter->setCollapsible(1, false);
    m_splitter->setSizes({usualPaneHeight * 2, usualPaneHeight});

    auto* layout = flush(new QVBoxLayout(this));
    layout->addWidget(m_offerBar);
    layout->addWidget(m_banner);
    layout->addWidget(m_filterBar);
    layout->addLayout(makeMiddle(), 1);

    connect(m_header, &PlanHeader::columnsChanged, m_view, [this] { m_view->setColumns(m_header->columns()); });
    connect(m_view, &DiffView::currentRowChanged, m_lower,
            [this] { details().setRow(m_view->currentRow(), m_model.outline().isOfOnePlan()); });
    // The row that the details point to goes with the outline.
    connect(&m_model, &OutlineModel::modelAboutToBeReset, m_lower, [this] { details().setRow(nullptr, false); });
    connect(m_view, &DiffView::leafActivated, this, [this] {
        if (m_view->currentRow()->summary) {
            emit unitWanted(m_view->currentRow()->address);
        } else if (details().isVisible()) {
            m_view->jumpToTarget();
        } else {
            m_lower->present(details());
        }
    });
    connect(m_lower, &LowerPane::openChanged, this, [this](bool open) {
        const int height = open ? std::min(usualPaneHeight, m_splitter->height() / 2) : m_lower->maximumHeight();
        m_splitter->setSizes({m_splitter->height() - height, height});
        m_view->scrollTo(m_view->currentIndex());
    });
    connect(&details(), &DetailPane::jumpWanted, m_view, &DiffView::jumpToTarget);
    connect(&charts(), &ChartsPane::facetPicked, &m_model, &OutlineModel::toggleFacet);
    connect(&m_model, &OutlineModel::filterChanged, m_lower, [this] { charts().setFacet(m_model.filter().facet); });
}

ComparisonPage::~ComparisonPage() {
    // Before the model, which they refer to.
    delete m_splitter;
    delete m_filterBar;
    delete m_banner;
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

QBoxLayout* ComparisonPage::makeMiddle() {
    auto* middle = flush(new QHBoxLayout);
    for (const Side side : bothSides) {
        Card* zone = m_zones[side] = new Card(Card::Shape::DropZone);
        zone->setObjectName(toQt(concat(nameOf(side), "Missing")));
        zone->setFixedWidth(zoneWidth);
        zone->setContentsMargins(10, 10, 10, 10);
        zone->setContent({Tone::Muted, "file"}, toQt(fmt::format("Drop the {} plan here", nameOf(side))),
                         tr("Or click to browse."));
        connect(zone, &Card::clicked, this, [this, side] { emit fileWanted(side); });
        middle->addWidget(zone);
    }
    middle->insertWidget(1, m_splitter, 1);
    return middle;
}

int ComparisonPage::boundary() const {
    return m_zones.left->isVisible() ? zoneWidth
                                     : (m_zones.right->isVisible() ? m_zones.right->x() : m_header->columns().right);
}

void ComparisonPage::setOpenPair(const OpenPairPtr& openPair, bool keepsPlace) {
    const OpenPairPtr previous = std::exchange(m_openPair, openPair);
    if (previous->folders && openPair->overview) {
        m_view->leaveOverview();
    }
    m_model.setOpenPair(openPair, keepsPlace);
    if (previous->overview && openPair->folders) {
        m_view->returnToOverview(rowIdOfUnit(previous->unit));
    }
    m_offerBar->setOpenPair(*openPair);
    charts().setOpenPair(openPair);
    for (const Side side : bothSides) {
        m_zones[side]->setVisible(!openPair->inputs[side].plan && openPair->openFolders() == nullptr);
    }
    if (openPair->report) {
        m_banner->setOpenPair(*openPair);
        m_header->setOpenPair(*openPair);
    }
}

void ComparisonPage::showPane(QWidget& pane) {
    m_lower->present(pane);
    pane.setFocus();
}

} // namespace plandiff::ui
