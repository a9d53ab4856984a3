// Two folders as a tree of their units. Runs off the GUI thread.
#pragma once

#include "ui/state/open_pair.h"

namespace plandiff::ui {

/// `settings` has the schema and the rules. `showEarly`, if it is set, gets an overview now and then while units are
/// still being compared. Throws Error or Cancelled.
OpenPairPtr overviewOf(const PathPair& paths, const OpenPair& settings, const Job& job,
                       const std::function<void(OpenPairPtr)>& showEarly);

/// The units that need a look, in the order of the overview's rows.
std::vector<std::string> unitsToReview(const OpenPair& overview);
std::string rowIdOfUnit(std::string_view name);

} // namespace plandiff::ui
