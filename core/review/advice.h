// What a callout says, masked.
#pragma once

#include "core/callouts/callout_kind.h"
#include "core/review/row.h"

#include <variant>

namespace plandiff {

/// Words, and between them values and the rows of edits.
using Prose = std::vector<std::variant<std::string, ShownValue, Rows>>;

struct Advice {
    CalloutKind callout = CalloutKind::FlipFlop;
    bool certain = false;
    Prose evidence;
    Prose cause;
    Prose cure;
    std::vector<std::string> snippet; ///< lines to paste, such as a `moved` block
    std::string place;                ///< its path, spelt as the rows spell it
    PerSide<std::string> cells;       ///< a few words on what each plan does
    bool hidesKeys = false;           ///< its path stops before a secret key
    std::size_t moreRenames = 0;      ///< that its snippet holds too
};

} // namespace plandiff
