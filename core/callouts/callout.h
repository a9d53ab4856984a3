// Something that the plans suggest is wrong, with the values that show it. It borrows the plans.
#pragma once

#include "core/callouts/callout_facts.h"
#include "core/compare/finding.h"

namespace plandiff {

/// A text that is part of a value of a resource. It may be shown only if all of that value may.
struct QuotedText {
    std::string_view address;
    Path path;
    PlanValue value;
    std::string_view text;
};

/// A block for the user to paste.
struct SuggestedBlock {
    enum class Kind : std::uint8_t { Moved, Removed, Import };

    Kind kind = Kind::Moved;
    std::string from;
    std::string to;
    std::optional<QuotedText> text; ///< the id to import, or a key to put after `to`
};

/// An element of the collection at the callout's path.
struct ElementOf {
    PlanValue value;
    std::optional<std::string_view> mapKey;
};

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
    CalloutFacts facts;
    PerSide<bool> isIn{true, true}; ///< the plans that show it

    // These are plan text in clear, and lie in the callout's resource.
    std::optional<ElementOf> element;
    std::vector<Path> keys;                 ///< each stands for its last key
    const ResourceChange* editor = nullptr; ///< the entry that makes `edits`
    std::vector<Path> edits;
    std::vector<QuotedText> left; ///< the items that leave a counted list
    std::vector<QuotedText> entered;
    /// The entries that are changed, destroyed or created only because their items move, in each plan that shifts them.
    std::vector<const ResourceChange*> shifted;

    std::vector<SuggestedBlock> blocks;
    /// Callouts of one kind that share a non-empty topic are shown as one.
    std::string topic;
    std::optional<Renamed> renamed;
};

using CalloutList = std::vector<Callout>;

} // namespace plandiff
