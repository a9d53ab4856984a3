// What a callout says, masked.
#pragma once

#include "core/callouts/callout_facts.h"
#include "core/review/row.h"

namespace plandiff {

/// The members from `element` to `entered` are those of `Callout`. A key or an item is quoted, or else empty if it is
/// secret.
struct Advice {
    CalloutKind callout = CalloutKind::FlipFlop;
    bool certain = false;
    CalloutFacts facts;
    PerSide<bool> isIn;
    bool isOfOnePlan = false;
    std::string place;      ///< its path, spelt as the rows spell it
    std::string container;  ///< of a dropped key: that path without its last step
    bool hidesKeys = false; ///< that path stops before a secret key

    ShownValue element;
    std::optional<std::string> entry; ///< the element's key, if it is an entry of a map
    std::vector<std::string> keys;
    Rows edits;
    std::vector<std::string> left;
    std::vector<std::string> entered;

    std::vector<std::string> snippet; ///< lines to paste, such as a `moved` block
    std::size_t moreRenames = 0;      ///< that its snippet holds too
};

} // namespace plandiff
