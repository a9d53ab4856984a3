// Paints one row across the three columns: what it is, and what each plan says.
#pragma once

#include "core/review/links.h"
#include "ui/models/outline_model.h"

#include <QAbstractItemDelegate>

namespace plandiff::ui {

class RowDelegate : public QAbstractItemDelegate {
public:
    RowDelegate(const OutlineModel& model, QObject* parent) : QAbstractItemDelegate(parent), m_model(model) {}

    /// Where each plan's column starts.
    void setColumns(PerSide<int> columns) { m_columns = columns; }
    /// The part of a row that opens and closes it.
    static QRect handleArea(const QRect& row, int depth);
    /// The part that ticks it as viewed.
    QRect tickArea(const QRect& row) const;
    /// The part that shows the unchanged values of a resource.
    QRect unchangedArea(const QRect& row) const;
    std::optional<Link> linkAt(const QStyleOptionViewItem& option, const QModelIndex& index,
                               const QPoint& position) const;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    /// Returns where the row's links stand.
    std::vector<QRectF> paintRow(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index) const;
    void paintLine(QPainter& painter, const QStyleOptionViewItem& option, const Node& node) const;
    void paintControls(QPainter& painter, const QStyleOptionViewItem& option, int at) const;
    QRectF columnArea(const QRect& row, Side side) const;

    const OutlineModel& m_model;
    PerSide<int> m_columns;
};

} // namespace plandiff::ui
