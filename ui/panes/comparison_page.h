// The window with a plan or two open: the verdict, the tree, and details or charts under it.
#pragma once

#include "ui/panes/filter_bar.h"
#include "ui/panes/lower_pane.h"
#include "ui/panes/offer_bar.h"
#include "ui/panes/plan_header.h"
#include "ui/panes/verdict_banner.h"
#include "ui/tree/diff_view.h"
#include "ui/widgets/card.h"

class QBoxLayout;
class QSplitter;

namespace plandiff::ui {

class ComparisonPage : public QWidget {
    Q_OBJECT

public:
    explicit ComparisonPage(ViewedStore viewed, QWidget* parent = nullptr);
    ~ComparisonPage() override;

    void setOpenPair(const OpenPairPtr& openPair, bool keepsPlace);
    /// Brings the details or the charts to the front, and gives them the keyboard.
    void showPane(QWidget& pane);

    OutlineModel& model() { return m_model; }
    DiffView& view() { return *m_view; }
    OfferBar& offerBar() { return *m_offerBar; }
    FilterBar& filterBar() { return *m_filterBar; }
    PlanHeader& header() { return *m_header; }
    LowerPane& lowerPane() { return *m_lower; }
    DetailPane& details() { return m_lower->details(); }
    ChartsPane& charts() { return m_lower->charts(); }
    QSplitter& splitter() { return *m_splitter; }

    /// Where the right side starts, for a drop.
    int boundary() const;

signals:
    void fileWanted(plandiff::Side side);
    void unitWanted(const std::string& name);

private:
    QWidget* makeTree();
    QBoxLayout* makeMiddle();

    OutlineModel m_model;
    OpenPairPtr m_openPair = std::make_shared<const OpenPair>();
    OfferBar* m_offerBar = new OfferBar;
    VerdictBanner* m_banner;
    FilterBar* m_filterBar;
    PlanHeader* m_header;
    DiffView* m_view;
    LowerPane* m_lower;
    PerSide<Card*> m_zones; ///< stand in for a plan that is missing
    QSplitter* m_splitter;
};

} // namespace plandiff::ui
