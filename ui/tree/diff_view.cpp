#include "ui/tree/diff_view.h"

#include "ui/support/strings.h"
#include "ui/theme/colours.h"
#include "ui/tree/row_delegate.h"
#include "ui/tree/sticky_heading.h"

#include <utility>

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <QMenu>
#include <fmt/format.h>

namespace plandiff::ui {

DiffView::DiffView(OutlineModel& model, QWidget* parent)
    : QListView(parent), m_model(model), m_delegate(new RowDelegate(model, this)),
      m_sticky(new StickyHeading(model, *this)) {
    setObjectName(toQt("tree"));
    setAccessibleName(tr("Differences"));
    setFrameShape(QFrame::NoFrame);
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSelectionMode(ExtendedSelection);
    viewport()->setAttribute(Qt::WA_Hover);
    setMouseTracking(true);
    setItemDelegate(m_delegate);
    QListView::setModel(&model);
    connect(&model, &OutlineModel::modelAboutToBeReset, this, &DiffView::rememberPosition);
    connect(&model, &OutlineModel::rebuilt, this, &DiffView::restorePosition);
    connect(&model, &OutlineModel::filterChanged, this, [this] { m_wantsFirstMatch = m_model.filter().narrows(); });
    connect(&model.marks(), &ReviewMarks::changed, this, [this] {
        viewport()->update();
        m_sticky->update();
    });
    connect(m_sticky, &StickyHeading::clicked, this, [this] { goTo(m_model.nodeAt(m_sticky->heading().row())); });
    connect(&model.jobs(), &JobRunner::busyChanged, viewport(), qOverload<>(&QWidget::update));
}

void DiffView::setColumns(PerSide<int> columns) {
    m_delegate->setColumns(columns);
    m_sticky->update();
    viewport()->update();
}

int DiffView::currentNode() const {
    return currentIndex().isValid() ? m_model.nodeAt(currentIndex().row()) : noNode;
}

const Row* DiffView::currentRow() const {
    return currentNode() == noNode ? nullptr : m_model.node(currentNode()).row;
}

std::vector<int> DiffView::selectedNodes() const {
    std::vector<int> nodes;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            nodes.push_back(m_model.nodeAt(row));
        }
    }
    std::ranges::sort(nodes);
    return nodes.empty() && currentNode() != noNode ? std::vector{currentNode()} : nodes;
}

void DiffView::addRowAction(QAction* action, std::function<bool(const Row&)> applies) {
    m_rowActions.emplace_back(action, std::move(applies));
}

int DiffView::tickOwnerOf(int node) const {
    return m_model.outline().nearest(node, [](const Node& each) { return each.takesTick; });
}

int DiffView::unchangedOwnerOf(int node) const {
    return m_model.outline().nearest(node, [](const Node& each) { return each.unchanged != nullptr; });
}

void DiffView::toggleUnchanged() {
    if (const int owner = unchangedOwnerOf(currentNode()); owner != noNode) {
        m_model.toggleUnchanged(owner);
    }
}

void DiffView::toggleViewed() {
    std::vector<int> owners = selectedNodes();
    std::ranges::transform(owners, owners.begin(), [this](int node) { return tickOwnerOf(node); });
    std::erase(owners, noNode);
    owners.erase(std::ranges::unique(owners).begin(), owners.end());
    if (owners.empty()) {
        return;
    }
    std::vector<std::string_view> rows(owners.size());
    std::ranges::transform(owners, rows.begin(),
                           [this](int node) { return std::string_view(m_model.node(node).row->id); });
    const bool isViewed =
        !std::ranges::all_of(rows, [this](std::string_view row) { return m_model.marks().isViewed(row); });
    m_model.marks().setViewed(rows, isViewed);
    if (owners.size() == 1) {
        goTo(owners.front());
        m_model.setOpen(owners.front(), !isViewed);
    }
}

void DiffView::leaveOverview() {
    rememberPosition();
    m_inOverview = m_position;
}

void DiffView::returnToOverview(const std::string& id) {
    m_position = {{id}, m_inOverview.topId, true};
    m_wantsFirstMatch = false;
}

bool DiffView::leavesUnit(const std::vector<int>& stops, Direction direction) const {
    const OpenPairPtr& openPair = m_model.outline().openPair;
    return openPair && openPair->overview &&
           (stops.empty() ||
            (direction == Direction::Forward ? stops.back() <= currentNode() : stops.front() >= currentNode()));
}

void DiffView::stepToUnviewed(Direction direction) {
    if (m_model.view()) {
        emit stepped(tr("Ticks are in the view of the differences"));
        return;
    }
    std::vector<int> stops = m_model.outline().tickable;
    std::erase_if(stops, [this](int node) { return m_model.marks().isViewed(m_model.node(node).row->id); });
    if (stops.empty() && leavesUnit(stops, direction)) {
        emit ranOut(direction, true);
        return;
    }
    if (stops.empty()) {
        emit stepped(m_model.marks().viewedCount() == m_model.marks().total()
                         ? tr("Everything is viewed. Finish Review is next")
                         : tr("The filter hides what is not viewed yet"));
        return;
    }
    goTo(stops[nextStop(stops, currentNode(), direction)]);
    emit stepped(toQt(grouped(stops.size()) + " left to view"));
}

void DiffView::step(Stop stop, Direction direction) {
    constexpr std::array nouns{"difference", "callout", "match", "resource at stake"};
    const std::string_view noun = nouns.at(static_cast<std::size_t>(stop));
    const std::vector<int>& stops = stopsOf(m_model.outline(), stop);
    if (stop == Stop::Difference && leavesUnit(stops, direction)) {
        emit ranOut(direction, false);
        return;
    }
    if (stops.empty()) {
        emit stepped(toQt(fmt::format("No {} to go to", noun)));
        return;
    }
    const std::size_t position = nextStop(stops, currentNode(), direction);
    goTo(stops[position]);
    emit stepped(toQt(fmt::format("{} {} of {}", capitalized(noun), grouped(position + 1), grouped(stops.size()))));
}

void DiffView::jumpToTarget() {
    if (const Row* row = currentRow(); row != nullptr && !row->targetId.empty()) {
        jumpTo(std::string(row->targetId));
    }
}

void DiffView::jumpTo(const std::string& id) {
    if (const int target = m_model.outline().find(id); target != noNode && !m_model.jobs().isBusy()) {
        goTo(target);
    } else {
        m_soughtId = id;
        m_model.showAllRows();
    }
    setFocus();
}

void DiffView::goTo(int node) {
    m_model.openAncestors(node);
    const QModelIndex target = m_model.index(m_model.rowOf(node));
    const bool isInView = viewport()->rect().contains(visualRect(target));
    select(target.row());
    if (!isInView) {
        scrollTo(target, PositionAtCenter);
    }
}

void DiffView::select(int row) {
    // `setCurrentIndex` would extend the selection while the Shift or Ctrl of a shortcut is held.
    selectionModel()->setCurrentIndex(m_model.index(row), QItemSelectionModel::ClearAndSelect);
}

void DiffView::scrollTo(const QModelIndex& index, ScrollHint hint) {
    QListView::scrollTo(index, hint);
    if (index.row() == verticalScrollBar()->value() && m_sticky->heading().isValid()) {
        verticalScrollBar()->setValue(index.row() - 1);
    }
}

void DiffView::updateGeometries() {
    QListView::updateGeometries();
    m_sticky->follow();
}

void DiffView::activate(int node) {
    if (m_model.canOpen(node) && !m_model.node(node).row->summary) {
        m_model.setOpen(node, !m_model.isOpen(node));
    } else {
        emit leafActivated();
    }
}

void DiffView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QListView::currentChanged(current, previous);
    m_isDisplaced = false;
    emit currentRowChanged();
}

void DiffView::keyPressEvent(QKeyEvent* event) {
    const int node = currentNode();
    if (node == noNode) {
        QListView::keyPressEvent(event);
        return;
    }
    const bool isOpen = m_model.canOpen(node) && m_model.isOpen(node);
    switch (event->key()) {
    case Qt::Key_Right:
        if (isOpen && m_model.node(node).end > node + 1) {
            goTo(node + 1);
        } else {
            m_model.setOpen(node, true);
        }
        break;
    case Qt::Key_Left:
        if (isOpen) {
            m_model.setOpen(node, false);
        } else if (m_model.node(node).parent != noNode) {
            goTo(m_model.node(node).parent);
        }
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        activate(node);
        break;
    case Qt::Key_Space:
        if (canTickCurrent()) {
            toggleViewed();
        } else {
            activate(node);
        }
        break;
    default:
        QListView::keyPressEvent(event);
    }
}

bool DiffView::pressControlAt(const QPoint& position) {
    const QModelIndex index = indexAt(position);
    if (!index.isValid()) {
        return false;
    }
    const int node = m_model.nodeAt(index.row());
    if (m_model.node(node).takesTick && m_delegate->tickArea(visualRect(index)).contains(position)) {
        select(index.row());
        toggleViewed();
        return true;
    }
    if (m_model.canOpen(node) &&
        RowDelegate::handleArea(visualRect(index), m_model.node(node).depth).contains(position)) {
        select(index.row());
        m_model.setOpen(node, !m_model.isOpen(node));
        return true;
    }
    if (m_model.node(node).unchanged != nullptr && m_delegate->unchangedArea(visualRect(index)).contains(position)) {
        select(index.row());
        toggleUnchanged();
        return true;
    }
    if (const std::optional<Link> link = linkAt(position)) {
        select(index.row());
        emit linkClicked(*link);
        return true;
    }
    return false;
}

std::optional<Link> DiffView::linkAt(const QPoint& position) const {
    const QModelIndex index = indexAt(position);
    QStyleOptionViewItem option;
    option.rect = visualRect(index);
    option.font = font();
    return index.isValid() ? m_delegate->linkAt(option, index, position) : std::nullopt;
}

void DiffView::mouseMoveEvent(QMouseEvent* event) {
    viewport()->setCursor(linkAt(event->position().toPoint()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QListView::mouseMoveEvent(event);
}

bool DiffView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto& help = *static_cast<QHelpEvent*>(event);
        const QModelIndex index = indexAt(help.pos());
        if (index.isValid() && m_model.node(m_model.nodeAt(index.row())).unchanged != nullptr &&
            m_delegate->unchangedArea(visualRect(index)).contains(help.pos())) {
            QToolTip::showText(help.globalPos(), tr("Show or hide its other values"), this);
            return true;
        }
    }
    return QListView::viewportEvent(event);
}

void DiffView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !pressControlAt(event->position().toPoint())) {
        QListView::mousePressEvent(event);
    }
}

void DiffView::mouseDoubleClickEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->position().toPoint());
    if (event->button() == Qt::LeftButton && index.isValid() && !pressControlAt(event->position().toPoint())) {
        select(index.row());
        activate(currentNode());
    }
}

void DiffView::contextMenuEvent(QContextMenuEvent* event) {
    const Row* row = currentRow();
    if (row == nullptr) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setObjectName(toQt("rowMenu"));
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const auto& [action, applies] : m_rowActions) {
        if (action->isEnabled() && applies(*row)) {
            menu->addAction(action);
        }
    }
    menu->popup(event->globalPos());
}

void DiffView::paintEvent(QPaintEvent* event) {
    QListView::paintEvent(event);
    if (m_model.rowCount() > 0 || !m_model.outline().openPair) {
        return;
    }
    QString text = m_model.filter().hidesRows() ? tr("The filter hides every row.") : tr("There are no resources.");
    if (m_model.jobs().isBusy()) {
        text = tr("Searching…");
    }
    QPainter painter(viewport());
    painter.setPen(colour(Tone::Muted));
    painter.drawText(viewport()->rect(), Qt::AlignCenter, text);
}

void DiffView::rememberPosition() {
    // A filter that hides everything leaves the place as it was, to come back to.
    if (m_model.rowCount() == 0 || m_isDisplaced) {
        return;
    }
    m_position = {.wasInView = viewport()->rect().intersects(visualRect(currentIndex()))};
    for (int node = currentNode(); node != noNode; node = m_model.node(node).parent) {
        m_position.currentIds.push_back(m_model.node(node).row->id);
    }
    if (const Row* row = currentRow(); row != nullptr && row->kind != RowKind::Group) {
        m_position.address = row->address;
        m_position.name = row->name;
        m_position.rowsAbove = currentIndex().row() - verticalScrollBar()->value();
    }
    const int top = std::min(verticalScrollBar()->value(), m_model.rowCount() - 1);
    m_position.topId = m_model.node(m_model.nodeAt(top)).row->id;
}

void DiffView::restorePosition() {
    const Outline& outline = m_model.outline();
    if (!outline.openPair) {
        m_position = {};
        m_isDisplaced = false;
    }
    if (outline.nodes.empty()) {
        emit currentRowChanged();
        return;
    }
    executeDelayedItemsLayout();
    const bool isOtherView = std::exchange(m_view, outline.view) != outline.view;
    const int kept = nodeOfPosition();
    if (const int sought = outline.find(std::exchange(m_soughtId, {})); sought != noNode) {
        goTo(sought);
    } else if (std::exchange(m_wantsFirstMatch, false) || kept == noNode) {
        scrollToTop();
        goTo(firstWorthSeeing());
    } else if (isOtherView) {
        goTo(kept);
        verticalScrollBar()->setValue(m_model.rowOf(kept) - std::max(0, m_position.rowsAbove));
        scrollTo(currentIndex());
    } else {
        select(m_model.rowOf(kept));
        if (const int top = outline.find(m_position.topId); top != noNode) {
            verticalScrollBar()->setValue(m_model.rowOf(top));
        }
        if (m_position.wasInView) {
            scrollTo(currentIndex());
        }
    }
    m_isDisplaced =
        isOtherView && (currentRow()->name != m_position.name || currentRow()->address != m_position.address);
}

int DiffView::nodeOfPosition() const {
    const Outline& outline = m_model.outline();
    const std::vector<std::string>& ids = m_position.currentIds;
    if (const int same = ids.empty() ? noNode : outline.find(ids.front()); same != noNode) {
        return same;
    }
    // Units share addresses, and have no other views.
    for (const bool wantsValue : {true, false}) {
        const auto named = std::ranges::find_if(outline.nodes, [&](const Node& node) {
            const Row& row = *node.row;
            return row.address == m_position.address && row.unit.empty() &&
                   (wantsValue ? !row.name.empty() && row.name == m_position.name : isResource(row));
        });
        if (named != outline.nodes.end()) {
            return static_cast<int>(named - outline.nodes.begin());
        }
    }
    const auto above = std::ranges::find_if(ids, [&](const std::string& id) { return outline.find(id) != noNode; });
    return above == ids.end() ? noNode : outline.find(*above);
}

int DiffView::firstWorthSeeing() const {
    for (const Stop stop : {Stop::Match, Stop::Difference, Stop::Callout}) {
        if (const std::vector<int>& stops = stopsOf(m_model.outline(), stop); !stops.empty()) {
            return stops.front();
        }
    }
    return m_model.isOpen(0) && m_model.node(0).end > 1 ? 1 : 0;
}

} // namespace plandiff::ui
