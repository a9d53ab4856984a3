#include "ui/charts/bar_data.h"

#include "ui/theme/colours.h"

namespace plandiff::ui {

std::size_t lengthOf(const ActionCounts& actions) {
    std::size_t length = 0;
    for (const Action action : drawnActions) {
        length += actions[action];
    }
    return length;
}

QColor colourOf(Action action) {
    return tint(toneOf(action), action == Action::Replace || action == Action::Other ? 0.5F : 0.85F);
}

BarData barsBy(Grouping grouping, const OpenPair& openPair) {
    constexpr std::size_t mostBars = 30;
    BarData content{.isOfOnePlan = openPair.report->isOfOnePlan};
    const auto longerOf = [](const Bar& bar) {
        return std::max(lengthOf(bar.actions.left), lengthOf(bar.actions.right));
    };
    if (const auto shares = openPair.breakdown.find(grouping); shares != openPair.breakdown.end()) {
        for (const Share& share : shares->second) {
            content.bars.push_back({facetOf(grouping, share), share.actions});
        }
    }
    std::erase_if(content.bars, [&](const Bar& bar) { return longerOf(bar) == 0; });
    std::ranges::stable_sort(content.bars, std::greater(), longerOf);
    content.leftOut = content.bars.size() - std::min(content.bars.size(), mostBars);
    content.bars.resize(content.bars.size() - content.leftOut);
    return content;
}

} // namespace plandiff::ui
