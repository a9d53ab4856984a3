// The rows of a ShownText for a table with a column for each side.
#pragma once

#include "ui/details/shown_text.h"

#include <QAbstractTableModel>

namespace plandiff::ui {

class LinesModel : public QAbstractTableModel {
public:
    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_slices.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 2; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    void setText(std::shared_ptr<const ShownText> text);
    /// Where lines wrap, in characters.
    void setColumns(qsizetype columns);
    void unfold(int row);

    const ShownText& text() const { return *m_text; }
    const Slice& sliceAt(int row) const { return m_slices[row]; }
    const ShownLine& lineAt(int row) const { return m_text->lines[sliceAt(row).line]; }
    /// Nothing where that side has no such line.
    std::optional<MarkedString> cellAt(const QModelIndex& index) const;

private:
    void slice();

    std::shared_ptr<const ShownText> m_text = std::make_shared<const ShownText>();
    qsizetype m_columns = 80;
    std::set<int> m_unfolded;
    std::vector<Slice> m_slices;
};

} // namespace plandiff::ui
