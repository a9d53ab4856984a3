// The window with two plans open: the verdict, the tree, and details or charts under it.
#pragma once

#include "ui/charts/charts_pane.h"
#include "ui/details/detail_pane.h"
#include "ui/panes/filter_bar.h"
#include "ui/panes/plan_header.h"
#include "ui/panes/verdict_banner.h"
#include "ui/tree/diff_view.h"

class QSplitter;
class QTabWidget;

namespace plandiff::ui {

class ComparisonPage : public QWidget {
    Q_OBJECT

public:
    explicit ComparisonPage(QWidget* parent = nullptr);
    ~ComparisonPage() override;

    void setOpenPair(const OpenPairPtr& openPair, bool keepsPlace);
    /// Brings the details or the charts to the front, and gives them the keyboard.
    void showPane(QWidget& pane);

    OutlineModel& model() { return m_model; }
    DiffView& view() { return *m_view; }
    FilterBar& filterBar() { return *m_filterBar; }
    PlanHeader& header() { return *m_header; }
    DetailPane& details() { return *m_details; }
    ChartsPane& charts() { return *m_charts; }
    QSplitter& splitter() { return *m_splitter; }

private:
    QWidget* makeTree();

    OutlineModel m_model;
    VerdictBanner* m_banner;
    FilterBar* m_filterBar;
    PlanHeader* m_header;
    DiffView* m_view;
    DetailPane* m_details;
    ChartsPane* m_charts;
    QTabWidget* m_tabs;
    QSplitter* m_splitter;
};

} // namespace plandiff::ui
