// What each chart shows.
#pragma once

#include "ui/models/filter.h"
#include "ui/state/open_pair.h"
#include "ui/theme/colours.h"

namespace plandiff::ui {

struct Bar {
    QString label;
    std::array<std::size_t, 2> values{};
    std::optional<Facet> facet; ///< none for the bar of all the others
};

struct BarData {
    QString title;
    QString remark; ///< what is left out, or why there are no bars
    std::array<std::string_view, 2> names;
    std::array<Tone, 2> tones{};
    bool isStacked = false;
    std::vector<Bar> bars;
};

/// With at most that many bars: the last stands for all that do not fit.
BarData fitted(BarData content, std::size_t mostBars);

/// `openPair` has a report.
BarData barsBy(Facet::Kind kind, const OpenPair& openPair);

} // namespace plandiff::ui
