// Folds of values that recur across subjects, as one tag on every resource does.
#pragma once

#include "core/review/row.h"

namespace plandiff {

enum class RepeatsAcross : std::uint8_t { Subjects, Units /* only edits that several units have */ };

/// Takes such values out of `subjects`, and with them each subject that is left with nothing to say.
Rows takeRepeats(Rows& subjects, RepeatsAcross across);

} // namespace plandiff
