// A chip with a count for each group, and a sign that rows are hidden.
#pragma once

#include "ui/models/outline_model.h"
#include "ui/widgets/chip.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strip.h"

class QMenu;

namespace plandiff::ui {

class FilterBar : public Strip {
    Q_OBJECT

public:
    FilterBar(OutlineModel& model, QWidget* parent = nullptr);

    void toggle(Group group);
    /// The menu that the Filter chip opens.
    void setMenu(QMenu& menu);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Or all again, if that group is the only one already.
    void showOnly(Group group);
    void refresh();
    void refreshChip(Group group, Chip& chip, bool hasTitle);
    QString summary() const;

    OutlineModel& m_model;
    std::map<Group, Chip*> m_chips;
    ElidedLabel* m_summary;
    Chip* m_more;
    Chip* m_clear;
};

} // namespace plandiff::ui
