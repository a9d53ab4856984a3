// What each kind of callout has found, apart from values: the words for it are in wording/callouts.cpp. The strings are
// addresses and other names from the code, which are never secret.
#pragma once

#include "core/base/per_side.h"
#include "core/callouts/callout_kind.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace plandiff {

/// One plan deletes the callout's `element`, and the other creates it. Its `keys` are left to their defaults.
struct ElementCrosses {
    enum class Reading : std::uint8_t {
        HeldByBoth,     ///< both configurations write it as a constant
        SameSources,    ///< both saved plans show that it follows from the same code and inputs
        Hidden,         ///< an edit that the plans do not show may explain it
        ConstantEdited, ///< this and the next are reverts
        InputDiffers,
    };

    Reading reading = Reading::Hidden;
    Side deleter = Side::Left;
    std::size_t count = 1;
    /// The local that hides the way, or the input that differs. Empty if there is none, or it is the argument itself.
    std::string input;
    std::vector<std::string> variables; ///< that differ, and that hidden code may use
    bool isInElement = false;           ///< the collection lies in an element of another
    bool seesDefaults = true;           ///< the configuration is known not to write `keys`
};

/// One plan deletes the callout's `element`, and the other restores it through another resource.
struct ResourcesFight {
    Side deleter = Side::Left;
    std::string rival;
};

/// The one of the callout's `keys` is all that an element differs in.
struct ElementsChurn {
    /// From the least telling to the most.
    enum class Noise : std::uint8_t { Unknown, NullOrEmpty, Unwritten };

    Noise noise = Noise::Unknown;
    bool isKnownSet = false; ///< without a schema, a plan does not say whether an array is a set
    bool isWritten = false;  ///< the configuration writes that key already
};

/// Both plans make the callout's `edits`.
struct EditRepeats {
    enum class Kind : std::uint8_t {
        SameValue,
        Respelt,      ///< the same value in another spelling, as 48h is 172800
        AddedOutside, ///< the plans remove what drift shows arriving
        Unknown,      ///< the configuration makes it unknown, as `timestamp()` does
        Recomputed,   ///< the provider makes it unknown, and nothing is edited
        NewIds,       ///< the provider makes the ids of nested elements unknown, and nothing else changes
        NewTime,      ///< each plan starts from the time that the other ends with, or the reverse, and sets a later one
    };
    /// What shows that a plan was applied.
    enum class Proof : std::uint8_t { None, Elsewhere, OwnValues, UnknownIsSet, NewObject, Created };

    Kind kind = Kind::SameValue;
    Proof proof = Proof::None;
    std::optional<Side> applied;
    std::string witness; ///< the resource that shows it, if that is another
    bool hasDrift = false;
    bool mayHaveFailed = false; ///< the state holds the new value, and the object still has the old one
    bool forcesReplacement = false;
    bool isGrant = false; ///< ignoring it would hide who has access
};

/// The first of the callout's `keys` is dropped. The second, if there is one, is the nearest real key.
struct KeyIsDropped {
    std::string variable; ///< empty if the key is written in the block itself
};

struct ProviderDiffers {
    PerSide<std::string> sources;
};

struct ObjectIsRenamed {
    std::vector<std::string> from; ///< with several of either, the plans cannot say which is which
    std::vector<std::string> to;
    std::optional<Side> within; ///< the plan that both destroys and creates, if one does
    bool isEdited = false;      ///< a few of its values differ
    bool changesType = false;
    bool otherPlanMovesIt = false;
};

/// Items leave or enter a list that drives `count`, and the instances after them take their neighbours' values.
struct IndexesShift {
    std::string block; ///< the resource or module with `count`, by its address with no index
    std::size_t shiftedItems = 0;
    std::string list; ///< the variable or local that `count` refers to, if it is just one
};

struct PlanIsPartial {
    bool errored = false;
    bool isMarked = false; ///< as incomplete, which OpenTofu never does
};

using CalloutFacts = std::variant<ElementCrosses, ResourcesFight, ElementsChurn, EditRepeats, KeyIsDropped,
                                  ProviderDiffers, ObjectIsRenamed, IndexesShift, PlanIsPartial>;

} // namespace plandiff
