// Narrows the tree as the user types.
#pragma once

#include "ui/tree/diff_view.h"

#include <QLineEdit>

namespace plandiff::ui {

class SearchBox : public QLineEdit {
    Q_OBJECT

public:
    SearchBox(OutlineModel& model, DiffView& view, QWidget* parent = nullptr);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    DiffView& m_view;
};

} // namespace plandiff::ui
