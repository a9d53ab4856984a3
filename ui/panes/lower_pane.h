// Details, Why, Source and the chart, under the tree or beside it. Closed, it is only its tabs under the tree, and the
// tree has the room.
#pragma once

#include "ui/charts/charts_pane.h"
#include "ui/details/detail_pane.h"
#include "ui/details/source_pane.h"
#include "ui/details/why_pane.h"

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

    WhyPane& why() { return *m_why; }
    SourcePane& source() { return *m_source; }
    QToolButton& dockButton() { return *m_dock; }

    /// Beside the tree it is narrow, and its buttons get a line of their own.
    void setBeside(bool isBeside);
    bool isOpen() const;
    void setOpen(bool open);
    /// Opens, with that page in front.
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
    WhyPane* m_why = new WhyPane;
    SourcePane* m_source = new SourcePane;
    QToolButton* m_dock = nullptr;
};

} // namespace plandiff::ui
