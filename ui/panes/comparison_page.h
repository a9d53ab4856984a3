// The window with a plan or two open: the verdict, the sidebar, the tree, and the pane of details.
#pragma once

#include "ui/panes/filter_bar.h"
#include "ui/panes/lower_pane.h"
#include "ui/panes/note_bar.h"
#include "ui/panes/offer_bar.h"
#include "ui/panes/plan_header.h"
#include "ui/panes/sidebar.h"
#include "ui/panes/verdict_banner.h"
#include "ui/tree/diff_view.h"
#include "ui/widgets/card.h"

class QBoxLayout;
class QSplitter;

namespace plandiff::ui {

class ComparisonPage : public QWidget {
    Q_OBJECT

public:
    /// `folder` holds what the user has ticked and noted.
    explicit ComparisonPage(const QString& folder, QWidget* parent = nullptr);
    ~ComparisonPage() override;

    void setOpenPair(const OpenPairPtr& openPair, bool keepsPlace);
    /// Brings a page of the lower pane to the front, and gives it the keyboard.
    void showPane(QWidget& pane);

    void setDocksRight(bool docksRight);
    void follow(const Link& link);
    /// Goes to a row of the differences, whatever the view and the filter.
    void showRow(const std::string& id);

    VerdictBanner& banner() { return *m_banner; }
    Sidebar& sidebar() { return *m_sidebar; }
    NoteBar& noteBar() { return *m_noteBar; }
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
    /// A link leads to something that has no row.
    void linkFailed(const QString& name);

private:
    QWidget* makeTree();
    QBoxLayout* makeMiddle();
    void showCurrentRow(const Row* row);
    void activateLeaf();
    void placeLowerPane();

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
    Sidebar* m_sidebar;
    NoteBar* m_noteBar;
    bool m_docksRight = false;
};

} // namespace plandiff::ui
