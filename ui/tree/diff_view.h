// The side-by-side tree. It opens and closes like a tree view, steps through differences, and keeps its place
// when the model is rebuilt.
#pragma once

#include "core/review/links.h"
#include "ui/models/outline_model.h"
#include "ui/models/stops.h"

#include <QListView>

namespace plandiff::ui {

class RowDelegate;
class StickyHeading;

class DiffView : public QListView {
    Q_OBJECT

public:
    explicit DiffView(OutlineModel& model, QWidget* parent = nullptr);

    void setColumns(PerSide<int> columns);
    /// Null if there is none. Valid until `currentRowChanged`.
    const Row* currentRow() const;
    int rowHeight() const { return std::max(1, sizeHintForRow(0)); }

    /// Ascending.
    std::vector<int> selectedNodes() const;
    /// Offers `action` in the context menu of each row for which it applies.
    void addRowAction(QAction* action, std::function<bool(const Row&)> applies);

    void step(Stop stop, Direction direction);
    /// Around a visit to a unit: the overview comes back as it was, with the row `id` as its current one.
    void leaveOverview();
    void returnToOverview(const std::string& id);
    void stepToUnviewed(Direction direction);
    /// Ticks and closes the resources or repeats that the selected rows are in, or unticks them if all are ticked.
    void toggleViewed();
    bool canTickCurrent() const { return tickOwnerOf(currentNode()) != noNode; }
    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;
    /// Goes to the row that the current callout, risk or cause is about.
    void jumpToTarget();
    /// Goes to the row with that id, even if a filter hides it or its outline is yet to be built.
    void jumpTo(const std::string& id);
    /// The same for a row of the review that is about to open.
    void expect(const std::string& id) { m_soughtId = id; }
    /// Shows or hides the unchanged values of the current resource.
    void toggleUnchanged();
    bool canToggleUnchanged() const { return unchangedOwnerOf(currentNode()) != noNode; }
    /// Typed text belongs in the search box.
    void keyboardSearch(const QString& text) override { emit typed(text); }

signals:
    void currentRowChanged();
    /// "Difference 2 of 5".
    void stepped(const QString& position);
    void typed(const QString& text);
    /// Enter or a double click on a row that does not open.
    void leafActivated();
    void linkClicked(const plandiff::Link& link);
    /// In a unit of two folders, a step has found nothing further.
    void ranOut(plandiff::ui::Direction direction, bool wantsUnviewed);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void updateGeometries() override;

private:
    struct ReadingPosition {
        std::vector<std::string> currentIds; ///< the current row's, then those above it
        std::string topId;
        bool wasInView = false;
        // Another view has other ids, but the same names.
        std::string address;
        std::string name;
        int rowsAbove = 0;
    };

    int currentNode() const;
    void goTo(int node);
    void activate(int node);
    int tickOwnerOf(int node) const;
    int unchangedOwnerOf(int node) const;
    std::optional<Link> linkAt(const QPoint& position) const;
    int nodeOfPosition() const;
    bool leavesUnit(const std::vector<int>& stops, Direction direction) const;
    void select(int row);
    /// Opens, closes or ticks, if the position is on a handle or a box.
    bool pressControlAt(const QPoint& position);
    void rememberPosition();
    void restorePosition();
    int firstWorthSeeing() const;

    OutlineModel& m_model;
    RowDelegate* m_delegate;
    StickyHeading* m_sticky;
    std::vector<std::pair<QAction*, std::function<bool(const Row&)>>> m_rowActions;
    ReadingPosition m_position;
    ReadingPosition m_inOverview;
    std::string m_soughtId;
    bool m_wantsFirstMatch = false;
    View m_view;
    bool m_isDisplaced = false; ///< this view lacks the row of `m_position`, and the user has not moved since
};

} // namespace plandiff::ui
