#include "ui/details/lines_model.h"

#include "ui/support/strings.h"

#include <utility>

namespace plandiff::ui {

std::optional<MarkedString> LinesModel::cellAt(const QModelIndex& index) const {
    const Slice& slice = sliceAt(index.row());
    if (slice.folded > 0) {
        return MarkedString{toQt(concat("  ⋯ ", counted(slice.folded, "more line")))};
    }
    const std::optional<MarkedString>& line = lineAt(index.row()).sides[bothSides.at(index.column())];
    return line ? std::optional(partOf(*line, slice.part, m_columns)) : std::nullopt;
}

QVariant LinesModel::data(const QModelIndex& index, int role) const {
    if (index.isValid() && role == Qt::ToolTipRole && sliceAt(index.row()).folded > 0) {
        return tr("Click to show them");
    }
    return index.isValid() && role == Qt::DisplayRole ? cellAt(index).value_or(MarkedString()).text : QVariant();
}

QVariant LinesModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole
               ? QVariant(toQt("  ") + m_text->titles[bothSides.at(section)])
               : QVariant();
}

void LinesModel::setText(std::shared_ptr<const ShownText> text) {
    m_text = std::move(text);
    m_unfolded.clear();
    slice();
}

void LinesModel::setColumns(qsizetype columns) {
    if (std::exchange(m_columns, columns) != columns) {
        slice();
    }
}

void LinesModel::unfold(int row) {
    m_unfolded.insert(sliceAt(row).line);
    slice();
}

void LinesModel::slice() {
    beginResetModel();
    m_slices = slicesOf(*m_text, m_columns, m_unfolded);
    endResetModel();
}

} // namespace plandiff::ui
