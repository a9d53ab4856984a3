// Text of two plans side by side. It tints what differs between them, and paints only the rows in view.
#pragma once

#include "ui/details/lines_model.h"

#include <QTableView>

namespace plandiff::ui {

class LinesView : public QTableView {
    Q_OBJECT

public:
    explicit LinesView(QWidget* parent = nullptr);

    /// Scrolls to the line in focus, or else to the first that differs.
    void setText(std::shared_ptr<const ShownText> text);
    /// Whole lines, the left side's and then the right side's.
    QString selectedText() const;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fitColumns();
    void unfold(const QModelIndex& index);

    LinesModel m_model;
};

} // namespace plandiff::ui
