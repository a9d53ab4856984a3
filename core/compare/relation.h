// How the two plans relate. It is decided once, and callouts and causes rest on it: two environments are never
// "applied in between" or "changed outside Terraform".
#pragma once

#include "core/compare/finding.h"

namespace plandiff {

struct Relation {
    enum class Kind : std::uint8_t {
        NotKnown,
        OneState,   ///< both start from the same stored state
        Applied,    ///< one was applied, at least in part, before the other was made
        StateMoved, ///< one state, which something else changed in between
        TwoStates,
    };

    Kind kind = Kind::NotKnown;
    std::optional<Side> earlier; ///< for Applied and StateMoved, where the plans show it
};

/// `findings` holds those for the resources and their drift. `sameInBoth` are the other resources.
Relation relate(const PlanPair& plans, const Findings& findings, std::span<const ResourceChange* const> sameInBoth);

/// What the stored state of a later plan shows of one change.
enum class Progress : std::uint8_t {
    NotSeen,     ///< the object is as it was, or the plans cannot tell
    ValuesThere, ///< what it writes is there, which another apply could have done too
    Applied,     ///< what it creates, or leaves unknown, is there
    OtherObject, ///< the address holds an object that this change cannot have made
};

Progress progressOf(const ResourceChange& entry, const Plan& earlier, const Plan& later);

/// False if the two entries, at one address, are of different objects and neither replaces its own.
bool mayBeOneObject(const PerSide<const ResourceChange*>& entries, const PlanPair& plans);

} // namespace plandiff
