// The pairs of plans that are compiled in.
#pragma once

#include "ui/state/loading.h"

#include <array>

namespace plandiff::ui {

struct Example {
    std::string_view id; ///< as in resources/examples
    std::string_view title;
    std::string_view story;
    Group shows;
};

inline constexpr std::array examples{
    Example{"hint-order", "Hint order only", "The files differ; the plans do not", Group::Order},
    Example{"real-change", "A real change", "The re-plan does something else", Group::Changes},
    Example{"flip-flop", "A flip-flop", "Deleted by one, created by the next", Group::Callouts},
};

Request requestFor(const Example& example);

} // namespace plandiff::ui
