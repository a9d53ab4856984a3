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
    Example{"hint-order", "Hint order only", "Other bytes, the same plan", Group::Order},
    Example{"real-change", "A real change", "The re-plan does more", Group::Changes},
    Example{"noisy", "A noisy review", "Four edits under a new tag", Group::Changes},
    Example{"flip-flop", "A flip-flop", "Deleted, then created again", Group::Callouts},
};

Request requestFor(const Example& example);

} // namespace plandiff::ui
