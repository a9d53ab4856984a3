// Something that a review says beside a row, or of the whole report. `wording` has the words for each.
#pragma once

#include "core/base/per_side.h"
#include "core/plan/element_order.h"
#include "core/text/embedded.h"
#include "core/text/respelling.h"

#include <optional>
#include <string>
#include <vector>

namespace plandiff {

enum class Say : std::uint8_t {
    // How a value differs
    Reordered,       ///< `ordering`, if a schema gives it or it is in doubt
    ReorderedByBoth, ///< likewise
    InCollection,    ///< `ordering`
    Inserted,        ///< `count` is the index; `ordering`, if it is in doubt
    MarkedDifferently,
    MarkedOnlyIn, ///< `side`
    MarkChanges,  ///< within one plan: `side` is right if the mark comes, and left if it goes
    SameDocument, ///< `layer`, and perhaps `respelling`
    Respelt,      ///< `respelling`
    AlsoRespelt,  ///< `respelling`, which a line diff leaves aside
    UnderHiddenKey,
    HiddenPartToo,
    ElementsUnpaired,
    LinesUnmatched,
    OnlyStartsDiffer,
    ComesFrom, ///< of an unknown value: `names` are what its expression refers to

    // Why it differs
    PlanTime,
    EditedInCode,
    ChangedOutside,
    ChangedOutsideOrByUpgrade,
    Follows, ///< `names`
    Unexplained,
    RestIsUnexplained,
    EditedAt,        ///< `names`: the edited argument or local unless it is the row's own, and then its file and line
    BlockEditedAt,   ///< the same, where no row shows a value of that argument
    UsedBy,          ///< `names`
    RunsProvisioner, ///< of a `removed` block. `names`: its file and line

    // Of a resource, an output or the like
    OnlyIn, ///< `side`
    Deposed,
    AccessUndecided, ///< whether it widens hangs on an unknown value
    ProtectionUndecided,
    Trigger, ///< `names`: the event, and the resource
    Unstable,
    SameValues,
    MayHaveDefault,    ///< `side`
    ReadWhilePlanning, ///< `side`; the other plan reads the data source at apply
    DriftOfOwnState,
    DriftFilledIn,
    DriftDeleted,
    DriftSeenOnlyBy, ///< `side`
    DriftSeenDifferently,
    OnlyLayout,
    RepeatsDifferences, ///< `count`
    SameItems,          ///< `count`
    ListOf,             ///< `names`: the address that has the list, and the section
    Reason,             ///< of a rule: `names` has its text

    // What a fold holds
    Holds,          ///< `names` of attributes, rules or places
    HoldsAll,       ///< the same, where each is worth reading
    InElements,     ///< `count`, and `names` of the elements
    OnResources,    ///< `count`, and `places`
    OnSubjects,     ///< likewise, where some are outputs
    InBlocks,       ///< of the configuration: `count`, and `places`
    InUnits,        ///< `count`, and `names`
    AtPlaces,       ///< `places`
    MovesBetween,   ///< `names`: pairs of patterns, from and to. An empty one is the root module
    OnlyOneUpdates, ///< `side`, and `count` unless it is all of them
    NeitherActs,    ///< on `count` of them

    // Of a group
    ByRules, ///< `names` has the file's
    StrictDiffers,
    FingerprintsAgree,
    OnlyOnOneSide, ///< of a unit: `side`

    // Of the whole report
    ValuesHidden,
    LacksMarks,    ///< `side`, unless it is true of every plan
    DirectMayHide, ///< saved plans are read directly; `side` if the other is JSON
    DirectMayShow,
    SourcesNotCompared,
    EncryptedNotCompared,
    ScriptsNotCompared,  ///< `names` of the resources that run them
    FilesNotCompared,    ///< `names` of what reads them
    UnknownsNotCompared, ///< `names` of the blocks that have an argument which is unknown until apply
    PassedOver,          ///< `count` files, and their `names`
    UnusedRules,         ///< `names`: the file's, and then the rules
    ExpiredRules,        ///< the same
};

/// An address, or a pattern for several.
struct Place {
    enum class Kind : std::uint8_t { Address, Instances /* of the block `name` */, InModule };

    Kind kind = Kind::Address;
    std::string name;
    std::size_t count = 1;

    bool operator==(const Place&) const = default;
};

/// Its strings are plan text: masked, and printable.
struct Note {
    Say say = Say::Holds;
    std::vector<std::string> names;
    std::size_t count = 0;
    std::optional<Side> side;
    std::optional<Layer> layer;
    std::optional<Respelling> respelling;
    std::optional<Ordering> ordering;
    std::vector<Place> places;

    bool operator==(const Note&) const = default;
};

using Notes = std::vector<Note>;

} // namespace plandiff
