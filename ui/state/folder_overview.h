// Two folders as one review: a tree of their units, each with its own rows. Runs off the GUI thread.
#pragma once

#include "ui/state/open_pair.h"

namespace plandiff::ui {

/// `settings` has the schema and the rules. `showEarly`, if it is set, gets an overview now and then while units are
/// still being compared. Throws Error or Cancelled.
OpenPair overviewOf(const PathPair& paths, const OpenPair& settings, const Job& job,
                    const std::function<void(OpenPairPtr)>& showEarly);

/// The units that need a look, in the order of the overview's rows.
std::vector<std::string> unitsToReview(const OpenPair& overview);
std::string rowIdOfUnit(std::string_view name);
/// The id that a row of the overview has once its unit is open. Empty for the row of a unit.
std::string idWithinUnit(const Row& row);
/// The unit that a row of the overview is or lies in. Empty for any other row.
std::string unitOfRow(const Row& row);

} // namespace plandiff::ui
