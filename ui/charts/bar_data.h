// What each chart shows.
#pragma once

#include "ui/models/filter.h"
#include "ui/state/open_pair.h"
#include "ui/theme/colours.h"

namespace plandiff::ui {

struct Bar {
    QString label;
    std::array<std::size_t, 2> values{};
    Facet facet;
};

struct BarData {
    QString title;
    QString remark; ///< what is left out, or why there are no bars
    std::array<std::string_view, 2> names;
    std::array<Tone, 2> tones{};
    bool isStacked = false;
    std::vector<Bar> bars;
};

/// `comparison` has a report.
BarData barsBy(Facet::Kind kind, const OpenPair& openPair);

} // namespace plandiff::ui
