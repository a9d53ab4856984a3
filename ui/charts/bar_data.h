// What the chart shows.
#pragma once

#include "ui/models/filter.h"
#include "ui/state/open_pair.h"

#include <QColor>

namespace plandiff::ui {

struct Bar {
    Facet facet;
    PerSide<ActionCounts> actions;
};

struct BarData {
    std::vector<Bar> bars;   ///< the longest first
    std::size_t leftOut = 0; ///< how many shorter ones there are
    bool isOfOnePlan = false;
};

/// Thousands of no-ops would flatten every other bar.
inline constexpr std::array drawnActions{Action::Delete, Action::Replace, Action::Update, Action::Create,
                                         Action::Forget, Action::Read,    Action::Other};

std::size_t lengthOf(const ActionCounts& actions);
/// As in the tree, but a replacement is paler than a delete, since the two touch.
QColor colourOf(Action action);

/// `openPair` has a report.
BarData barsBy(Grouping grouping, const OpenPair& openPair);

} // namespace plandiff::ui
