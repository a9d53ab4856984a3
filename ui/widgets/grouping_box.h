// Chooses among the groupings that a review has.
#pragma once

#include "ui/state/breakdown.h"

#include <QComboBox>

namespace plandiff::ui {

class GroupingBox : public QComboBox {
public:
    GroupingBox();

    /// Keeps what the user chose, if the review has it. Else it takes the first that divides the resources.
    void offer(const Breakdown& breakdown);
    Grouping grouping() const { return static_cast<Grouping>(currentData().toInt()); }

private:
    std::optional<Grouping> m_chosen;
};

} // namespace plandiff::ui
