// The differences by cause, unit, module or type, with how much of each is viewed. A click filters the tree, and the
// box ticks all of it.
#pragma once

#include "ui/models/outline_model.h"

#include <QWidget>

class QListView;

namespace plandiff::ui {

class GroupingBox;
class ShareModel;

class Sidebar : public QWidget {
public:
    explicit Sidebar(OutlineModel& model);

    void setOpenPair(OpenPairPtr openPair);
    QListView& list() { return *m_list; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refill();
    void pick(const QModelIndex& index);
    void tick(const QModelIndex& index);

    OutlineModel& m_model;
    OpenPairPtr m_openPair;
    GroupingBox* m_grouping;
    ShareModel* m_shares;
    QListView* m_list;
};

} // namespace plandiff::ui
