// What a row shows, with all that the tree knows about it.
#pragma once

#include "ui/models/outline_model.h"
#include "ui/widgets/cell_writer.h"

namespace plandiff::ui {

class RowPicture {
public:
    RowPicture(const OutlineModel& model, int at, const QFont& font);

    bool showsCounts() const;
    /// Returns where the row's links stand.
    std::vector<QRectF> writeLabel(CellWriter& cell) const;
    void writeCell(CellWriter& cell, Side side) const;

private:
    bool isRepeat() const;
    void writeIcons(CellWriter& cell) const;
    void writeName(CellWriter& cell) const;

    const OutlineModel& m_model;
    const Node& m_node;
    const Row& m_row;
    bool m_isOpen;
    const Rollup* m_rollup = nullptr; ///< while it is closed
    QFont m_font;
    PerSide<MarkedText> m_columns;
};

} // namespace plandiff::ui
