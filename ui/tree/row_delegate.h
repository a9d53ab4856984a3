// Paints one row across the three columns: what it is, and what each plan says.
#pragma once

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

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const OutlineModel& m_model;
    PerSide<int> m_columns;
};

} // namespace plandiff::ui
