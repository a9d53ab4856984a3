// What both plans change in one resource in the same way. That is a diff that never settles only if one of them was
// applied, which is for the caller to judge.
#pragma once

#include "core/compare/inputs.h"

namespace plandiff {

struct Repeat {
    enum class Kind : std::uint8_t {
        SameValue,
        Unknown, ///< the configuration makes it unknown, as `timestamp()` does
        NewIds,  ///< the provider makes members of nested elements unknown, and nothing else changes
        NewTime, ///< each plan starts from the time that the other ends with, or the reverse, and sets a later one
    };

    Kind kind = Kind::SameValue;
    Path path;
    FourValues values;
    /// In which plans the state held the planned value, and the refresh took it away.
    PerSide<bool> drifted;
};

/// Leaves out what merely resets in a replacement that has another cause, and null against empty beside a real edit.
std::vector<Repeat> findRepeats(const PerSide<const ResourceChange*>& entries, const PlanPair& plans,
                                InputTracer& tracer);

} // namespace plandiff
