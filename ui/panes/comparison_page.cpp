#include "ui/panes/comparison_page.h"

#include "core/report/source_text.h"
#include "ui/state/folder_overview.h"
#include "ui/support/strings.h"
#include "ui/tree/overview_bar.h"
#include "ui/widgets/ruled_splitter.h"

#include <utility>

#include <QBoxLayout>
#include <fmt/format.h>

namespace plandiff::ui {
namespace {

constexpr int usualPaneHeight = 200;
constexpr int usualPaneWidth = 480;
constexpr int sidebarWidth = 210;
constexpr int zoneWidth = 280;

template <typename Layout>
Layout* flush(Layout* layout) {
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    return layout;
}

} // namespace

ComparisonPage::ComparisonPage(const QString& folder, QWidget* parent)
    : QWidget(parent), m_model(folder), m_banner(new VerdictBanner(m_model.marks())),
      m_filterBar(new FilterBar(m_model)), m_header(new PlanHeader), m_view(new DiffView(m_model)),
      m_lower(new LowerPane), m_splitter(new RuledSplitter(Qt::Vertical)), m_sidebar(new Sidebar(m_model)),
      m_noteBar(new NoteBar(m_model.marks())) {
    auto* upper = new RuledSplitter(Qt::Horizontal);
    upper->addWidget(m_sidebar);
    upper->addWidget(makeTree());
    upper->setChildrenCollapsible(false);
    upper->setStretchFactor(1, 1);
    upper->setSizes({sidebarWidth, sidebarWidth});
    m_splitter->addWidget(upper);
    m_splitter->addWidget(m_lower);
    m_splitter->setCollapsible(0, false);
    m_splitter->setCollapsible(1, false);
    m_splitter->setStretchFactor(0, 1);
    m_splitter->setSizes({usualPaneHeight, usualPaneHeight});

    auto* layout = flush(new QVBoxLayout(this));
    layout->addWidget(m_offerBar);
    layout->addWidget(m_banner);
    layout->addWidget(m_filterBar);
    layout->addLayout(makeMiddle(), 1);

    connect(m_header, &PlanHeader::columnsChanged, m_view, [this] { m_view->setColumns(m_header->columns()); });
    connect(m_view, &DiffView::currentRowChanged, m_lower, [this] { showCurrentRow(m_view->currentRow()); });
    // The row that the panes point to goes with the outline.
    connect(&m_model, &OutlineModel::modelAboutToBeReset, m_lower, [this] { showCurrentRow(nullptr); });
    connect(&m_model, &OutlineModel::modelReset, m_header, [this] {
        if (const Outline& outline = m_model.outline(); outline.report != nullptr) {
            m_header->setOpenPair(*outline.openPair, outline.view);
        }
    });
    connect(m_view, &DiffView::leafActivated, this, &ComparisonPage::activateLeaf);
    connect(m_lower, &LowerPane::openChanged, this, &ComparisonPage::placeLowerPane);
    connect(m_view, &DiffView::linkClicked, this, &ComparisonPage::follow);
    connect(&details(), &DetailPane::linkClicked, this, &ComparisonPage::follow);
    connect(&details(), &DetailPane::jumpWanted, m_view, &DiffView::jumpToTarget);
    connect(&m_lower->why(), &WhyPane::rowWanted, m_view, &DiffView::jumpTo);
    connect(m_noteBar, &NoteBar::finished, m_view, qOverload<>(&QWidget::setFocus));
    connect(&charts().chart(), &BarChart::picked, &m_model, &OutlineModel::toggleFacet);
    connect(&m_model, &OutlineModel::filterChanged, m_lower,
            [this] { charts().chart().setFacet(m_model.filter().facet); });
}

ComparisonPage::~ComparisonPage() {
    // Before the model, which they refer to.
    m_noteBar->commit();
    delete m_splitter;
    delete m_filterBar;
    delete m_banner;
}

void ComparisonPage::showCurrentRow(const Row* row) {
    details().setRow(row, m_model.outline().isOfOnePlan());
    m_noteBar->setRow(row);
    m_lower->why().setRow(m_model.outline().report, row);
    m_lower->source().setPlace(m_openPair, row != nullptr ? sourcePlaceOf(*row) : "");
}

void ComparisonPage::activateLeaf() {
    const Row& row = *m_view->currentRow();
    if (const std::string unit = unitOfRow(row); !unit.empty()) {
        m_view->expect(idWithinUnit(row));
        emit unitWanted(unit);
    } else if (details().isVisible()) {
        m_view->jumpToTarget();
    } else {
        m_lower->present(details());
    }
}

void ComparisonPage::follow(const Link& link) {
    if (link.kind == Link::Kind::SourceLine) {
        m_lower->source().setPlace(m_openPair, link.text);
        m_lower->present(m_lower->source());
    } else if (const Row* row = rowNamed(m_model.outline().report->review, m_view->currentRow()->unit, link.text)) {
        m_view->jumpTo(row->id);
    } else {
        emit linkFailed(toQt(link.text));
    }
}

void ComparisonPage::showRow(const std::string& id) {
    m_model.setView(std::nullopt);
    m_view->jumpTo(id);
}

void ComparisonPage::setDocksRight(bool docksRight) {
    if (std::exchange(m_docksRight, docksRight) != docksRight) {
        placeLowerPane();
    }
}

void ComparisonPage::placeLowerPane() {
    const bool isBeside = m_docksRight && m_lower->isOpen();
    m_splitter->setOrientation(isBeside ? Qt::Horizontal : Qt::Vertical);
    m_lower->setBeside(isBeside);
    const int size = isBeside ? usualPaneWidth : (m_lower->isOpen() ? usualPaneHeight : m_lower->maximumHeight());
    m_splitter->setSizes({std::max(size, (isBeside ? m_splitter->width() : m_splitter->height()) - size), size});
    m_view->scrollTo(m_view->currentIndex());
}

QWidget* ComparisonPage::makeTree() {
    auto* tree = new QWidget;
    auto* rows = flush(new QHBoxLayout);
    rows->addWidget(m_view);
    rows->addWidget(new OverviewBar(m_model, *m_view));
    auto* layout = flush(new QVBoxLayout(tree));
    layout->addWidget(m_header);
    layout->addLayout(rows, 1);
    layout->addWidget(m_noteBar);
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
    return m_zones.left->isVisible()
               ? zoneWidth
               : (m_zones.right->isVisible() ? m_zones.right->x()
                                             : m_header->mapTo(this, QPoint(m_header->columns().right, 0)).x());
}

void ComparisonPage::setOpenPair(const OpenPairPtr& openPair, bool keepsPlace) {
    m_noteBar->commit();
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
    m_sidebar->setOpenPair(openPair);
    for (const Side side : bothSides) {
        // With no plan, the empty window would have to be wide enough for both.
        m_zones[side]->setVisible(openPair->report && !openPair->inputs[side].plan &&
                                  openPair->openFolders() == nullptr);
    }
    if (openPair->report) {
        m_banner->setOpenPair(*openPair);
        m_header->setOpenPair(*openPair, m_model.view());
    }
}

void ComparisonPage::showPane(QWidget& pane) {
    m_lower->present(pane);
    pane.setFocus();
}

} // namespace plandiff::ui
