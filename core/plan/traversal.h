// The chains of names in an HCL expression, such as `aws_subnet.a[count.index].id`, before it is known what they name.
#pragma once

#include "core/hcl/outline.h"

#include <span>

namespace plandiff {

struct Traversal {
    struct Step {
        enum class Kind : std::uint8_t { Name, TextKey, NumberKey, ComputedKey };

        Kind kind = Kind::Name;
        std::string_view text; ///< without quotes, and with its escapes as they are written
    };

    std::vector<Step> steps; ///< the first is a name
    bool isCall = false;     ///< the name of a function; `provider` for any that a provider gives
};

/// Of an entry of a JSON plan's `references`, whose text it borrows. It has no steps if that is malformed.
Traversal traversalOf(std::string_view reference);
/// Each call, and each chain of two steps or more. They borrow from `item`.
std::vector<Traversal> traversalsIn(const SourceItem& item);

} // namespace plandiff
