#include "ui/panes/search_box.h"

#include "ui/support/strings.h"
#include "ui/theme/icons.h"

#include <QKeyEvent>

namespace plandiff::ui {

SearchBox::SearchBox(OutlineModel& model, DiffView& view, QWidget* parent) : QLineEdit(parent), m_view(view) {
    setObjectName(toQt("search"));
    setAccessibleName(tr("Search"));
    setPlaceholderText(tr("Search; -word leaves out"));
    setClearButtonEnabled(true);
    setAcceptDrops(false);
    setMaxLength(500);
    setMinimumWidth(120);
    setMaximumWidth(380);
    addAction(icon("search", Tone::Muted), LeadingPosition);

    connect(this, &QLineEdit::textChanged, &model, [&model](const QString& search) {
        Filter filter = model.filter();
        filter.search = search;
        model.setFilter(filter);
    });
    connect(&model, &OutlineModel::filterChanged, this, [this, &model] {
        if (model.filter().search != text()) {
            setText(model.filter().search);
        }
    });
    connect(&view, &DiffView::typed, this, [this](const QString& typed) {
        if (!typed.isEmpty() && typed.front().isPrint()) {
            setFocus();
            setText(typed);
        }
    });
}

void SearchBox::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
        m_view.step(Stop::Match,
                    event->modifiers().testFlag(Qt::ShiftModifier) ? Direction::Backward : Direction::Forward);
        break;
    case Qt::Key_Escape:
        clear();
        m_view.setFocus();
        break;
    case Qt::Key_Down:
        m_view.setFocus();
        break;
    default:
        QLineEdit::keyPressEvent(event);
    }
}

} // namespace plandiff::ui
