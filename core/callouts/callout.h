// Something that the plans suggest is wrong, with its evidence, cause and cure.
#pragma once

#include "core/callouts/callout_kind.h"
#include "core/compare/finding.h"
#include "core/plan/path.h"

#include <variant>

namespace plandiff {

/// The last key of a path.
struct KeyAt {
    Path path;
};

/// An element of the collection at a path.
struct ElementOf {
    Path collection;
    PlanValue element;
    std::optional<std::string_view> mapKey;
};

/// What one plan changes: a tree with `before` on its left and `after` on its right.
struct EditOf {
    std::shared_ptr<const Detail> detail;
};

/// Words and addresses are shown as they are. The other pieces lie in the callout's resource, and `present`
/// masks them.
using Phrase = std::vector<std::variant<std::string, Path, KeyAt, ElementOf, EditOf>>;

/// One object under two addresses.
struct Renamed {
    const ResourceChange* from = nullptr;
    const ResourceChange* to = nullptr;
    std::optional<Side> within; ///< the plan that both deletes and creates, if one does
};

struct Callout {
    CalloutKind kind = CalloutKind::FlipFlop;
    bool certain = false;
    std::optional<std::string> address;
    Path path;
    PerSide<std::string> cells; ///< a few words on what each plan does
    Phrase evidence;
    Phrase cause;
    Phrase cure;
    std::vector<std::string> snippet;
    /// Callouts of one kind that share a non-empty topic are shown as one.
    std::string topic;
    std::string subject; ///< what it is about, where that is no resource
    std::optional<Renamed> renamed;
};

using CalloutList = std::vector<Callout>;

inline std::string planName(Side side) {
    return side == Side::Left ? "left plan" : "right plan";
}

} // namespace plandiff
