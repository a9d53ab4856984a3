// Details and charts under the tree. Closed, it is only its tabs, and the tree has the room.
#pragma once

#include "ui/charts/charts_pane.h"
#include "ui/details/detail_pane.h"

class QStackedWidget;
class QTabBar;
class QToolButton;

namespace plandiff::ui {

class LowerPane : public QWidget {
    Q_OBJECT

public:
    explicit LowerPane(QWidget* parent = nullptr);

    DetailPane& details() { return *m_details; }
    ChartsPane& charts() { return *m_charts; }

    bool isOpen() const;
    void setOpen(bool open);
    /// Opens, with the details or the charts in front.
    void present(QWidget& page);

signals:
    void openChanged(bool open);

private:
    DetailPane* m_details;
    ChartsPane* m_charts;
    QWidget* m_bar;
    QTabBar* m_tabs;
    QToolButton* m_toggle;
    QStackedWidget* m_pages;
};

} // namespace plandiff::ui
