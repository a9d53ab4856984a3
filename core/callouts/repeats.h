// What both plans change in one resource in the same way. That is a diff that never settles only if one of them was
// applied, which is for the caller to judge.
#pragma once

#include "core/callouts/evidence.h"

namespace plandiff {

struct Repeat {
    EditRepeats::Kind kind = EditRepeats::Kind::SameValue;
    Path path;
    /// What is to blame in the later plan: not the ids that turn unknown, or the nulls for empty, beside a real edit.
    std::vector<Path> edits;
    /// In which plans the state held the planned value, and the refresh took it away.
    PerSide<bool> drifted;
    bool looksRespelt = false;  ///< the texts differ only in such things as case, white space or a trailing dot
    bool isBackAtStart = false; ///< the later plan starts from what the other started from
};

/// `later` is a side that alters the resource. Leaves out what merely resets in a replacement that has another cause,
/// what mirrors another repeat, and null against empty beside a real edit.
std::vector<Repeat> findRepeats(const PerSide<const ResourceChange*>& entries, Side later, const Evidence& evidence);

} // namespace plandiff
