// The side-by-side tree. It opens and closes like a tree view, steps through differences, and keeps its place
// when the model is rebuilt.
#pragma once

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
    /// Goes to the row that the current callout is about.
    void jumpToTarget();
    /// Typed text belongs in the search box.
    void keyboardSearch(const QString& text) override { emit typed(text); }

signals:
    void currentRowChanged();
    /// "Difference 2 of 5".
    void stepped(const QString& position);
    void typed(const QString& text);
    /// Enter or a double click on a row that does not open.
    void leafActivated();
    /// In a unit of two folders, a step has found nothing further.
    void ranOut(plandiff::ui::Direction direction, bool wantsUnviewed);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void updateGeometries() override;

private:
    struct ReadingPosition {
        std::vector<std::string> currentIds; ///< the current row's, then those above it
        std::string topId;
        bool wasInView = false;
    };

    int currentNode() const;
    void goTo(int node);
    void activate(int node);
    int tickOwnerOf(int node) const;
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
};

} // namespace plandiff::ui
