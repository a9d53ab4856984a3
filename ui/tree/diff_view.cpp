#include "ui/tree/diff_view.h"

#include "ui/support/strings.h"
#include "ui/theme/colours.h"
#include "ui/tree/row_delegate.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

#include <fmt/format.h>

namespace plandiff::ui {

DiffView::DiffView(OutlineModel& model, QWidget* parent)
    : QListView(parent), m_model(model), m_delegate(new RowDelegate(model, this)) {
    setObjectName(toQt("tree"));
    setAccessibleName(tr("Differences"));
    setFrameShape(QFrame::NoFrame);
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    viewport()->setAttribute(Qt::WA_Hover);
    setItemDelegate(m_delegate);
    QListView::setModel(&model);
    connect(&model, &OutlineModel::modelAboutToBeReset, this, &DiffView::rememberPosition);
    connect(&model, &OutlineModel::modelReset, this, &DiffView::restorePosition);
    connect(&model, &OutlineModel::filterChanged, this, [this] { m_wantsFirstMatch = m_model.filter().narrows(); });
    connect(&model.jobs(), &JobRunner::busyChanged, viewport(), qOverload<>(&QWidget::update));
}

void DiffView::setColumns(PerSide<int> columns) {
    m_delegate->setColumns(columns);
    viewport()->update();
}

int DiffView::currentNode() const {
    return currentIndex().isValid() ? m_model.nodeAt(currentIndex().row()) : noNode;
}

const Row* DiffView::currentRow() const {
    return currentNode() == noNode ? nullptr : m_model.node(currentNode()).row;
}

void DiffView::step(Stop stop, Direction direction) {
    constexpr std::array nouns{"difference", "callout", "match"};
    const std::string_view noun = nouns.at(static_cast<std::size_t>(stop));
    const std::vector<int>& stops = stopsOf(m_model.outline(), stop);
    if (stops.empty()) {
        emit stepped(toQt(fmt::format("No {} to go to", noun)));
        return;
    }
    const std::size_t position = nextStop(stops, currentNode(), direction);
    goTo(stops[position]);
    emit stepped(toQt(fmt::format("{} {} of {}", capitalized(noun), grouped(position + 1), grouped(stops.size()))));
}

void DiffView::jumpToTarget() {
    const Row* row = currentRow();
    if (row == nullptr || !row->advice || row->advice->targetId.empty()) {
        return;
    }
    if (const int target = m_model.outline().find(row->advice->targetId); target != noNode) {
        goTo(target);
    } else {
        m_soughtId = row->advice->targetId;
        m_model.setFilter({});
    }
    setFocus();
}

void DiffView::goTo(int node) {
    m_model.openAncestors(node);
    const QModelIndex target = m_model.index(m_model.rowOf(node));
    const bool isInView = viewport()->rect().contains(visualRect(target));
    setCurrentIndex(target);
    if (!isInView) {
        scrollTo(target, PositionAtCenter);
    }
}

void DiffView::activate(int node) {
    if (m_model.canOpen(node)) {
        m_model.setOpen(node, !m_model.isOpen(node));
    } else {
        jumpToTarget();
    }
}

void DiffView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QListView::currentChanged(current, previous);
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
    case Qt::Key_Space:
        activate(node);
        break;
    default:
        QListView::keyPressEvent(event);
    }
}

bool DiffView::isOnHandle(const QPoint& position) const {
    const QModelIndex index = indexAt(position);
    if (!index.isValid()) {
        return false;
    }
    const int node = m_model.nodeAt(index.row());
    return m_model.canOpen(node) &&
           RowDelegate::handleArea(visualRect(index), m_model.node(node).depth).contains(position);
}

void DiffView::mousePressEvent(QMouseEvent* event) {
    const bool toggles = event->button() == Qt::LeftButton && isOnHandle(event->position().toPoint());
    QListView::mousePressEvent(event);
    if (toggles) {
        activate(currentNode());
    }
}

void DiffView::mouseDoubleClickEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->position().toPoint());
    if (event->button() == Qt::LeftButton && index.isValid()) {
        setCurrentIndex(index);
        activate(currentNode());
    }
}

void DiffView::paintEvent(QPaintEvent* event) {
    QListView::paintEvent(event);
    if (m_model.rowCount() > 0 || !m_model.outline().openPair) {
        return;
    }
    QString text =
        m_model.filter() == Filter() ? tr("These plans hold no resources.") : tr("The filter hides every row.");
    if (m_model.jobs().isBusy()) {
        text = tr("Searching…");
    }
    QPainter painter(viewport());
    painter.setPen(colour(Tone::Muted));
    painter.drawText(viewport()->rect(), Qt::AlignCenter, text);
}

void DiffView::rememberPosition() {
    // A filter that hides everything leaves the place as it was, to come back to.
    if (m_model.rowCount() == 0) {
        return;
    }
    m_position = {.wasInView = viewport()->rect().intersects(visualRect(currentIndex()))};
    for (int node = currentNode(); node != noNode; node = m_model.node(node).parent) {
        m_position.currentIds.push_back(m_model.node(node).row->id);
    }
    const int top = std::min(verticalScrollBar()->value(), m_model.rowCount() - 1);
    m_position.topId = m_model.node(m_model.nodeAt(top)).row->id;
}

void DiffView::restorePosition() {
    const Outline& outline = m_model.outline();
    if (!outline.openPair) {
        m_position = {};
    }
    if (outline.nodes.empty()) {
        emit currentRowChanged();
        return;
    }
    executeDelayedItemsLayout();
    int kept = noNode;
    for (const std::string& id : m_position.currentIds) {
        kept = kept == noNode ? outline.find(id) : kept;
    }
    if (const int sought = outline.find(std::exchange(m_soughtId, {})); sought != noNode) {
        goTo(sought);
    } else if (std::exchange(m_wantsFirstMatch, false) || kept == noNode) {
        scrollToTop();
        goTo(firstWorthSeeing());
    } else {
        setCurrentIndex(m_model.index(m_model.rowOf(kept)));
        if (const int top = outline.find(m_position.topId); top != noNode) {
            verticalScrollBar()->setValue(m_model.rowOf(top));
        }
        if (m_position.wasInView) {
            scrollTo(currentIndex());
        }
    }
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
