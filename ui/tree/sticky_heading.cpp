#include "ui/tree/sticky_heading.h"

#include "ui/support/strings.h"
#include "ui/theme/colours.h"

#include <QPainter>
#include <QScrollBar>

namespace plandiff::ui {

StickyHeading::StickyHeading(const OutlineModel& model, QAbstractItemView& view)
    : QWidget(&view), m_model(model), m_view(view) {
    setObjectName(toQt("stickyHeading"));
    connect(view.verticalScrollBar(), &QScrollBar::valueChanged, this, &StickyHeading::follow);
    connect(&model, &OutlineModel::dataChanged, this, &StickyHeading::follow);
    hide();
}

QModelIndex StickyHeading::heading() const {
    const int top = m_view.verticalScrollBar()->value();
    if (top >= m_model.rowCount()) {
        return {};
    }
    const int owner = m_model.outline().nearest(
        m_model.nodeAt(top), [](const Node& node) { return node.row->kind == RowKind::Subject || node.takesTick; });
    return owner == noNode || owner == m_model.nodeAt(top) ? QModelIndex() : m_model.index(m_model.rowOf(owner));
}

void StickyHeading::follow() {
    setGeometry(0, 0, m_view.viewport()->width(), m_view.sizeHintForRow(0));
    setVisible(heading().isValid());
    update();
}

void StickyHeading::paintEvent(QPaintEvent* /*event*/) {
    if (const QModelIndex index = heading(); index.isValid()) {
        QPainter painter(this);
        painter.fillRect(rect(), colour(Tone::Window));
        QStyleOptionViewItem option;
        option.rect = rect();
        option.font = m_view.font();
        m_view.itemDelegate()->paint(&painter, option, index);
        painter.fillRect(0, height() - 1, width(), 1, colour(Tone::Border));
    }
}

void StickyHeading::mousePressEvent(QMouseEvent* /*event*/) {
    emit clicked();
}

} // namespace plandiff::ui
