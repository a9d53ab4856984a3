// Where "next difference", "next callout" and "next match" go.
#pragma once

#include "ui/models/outline.h"

namespace plandiff::ui {

enum class Stop { Difference, Callout, Match, Risk };
enum class Direction { Forward, Backward };

/// Fills in the outline's lists of stops.
void findStops(Outline& outline);
const std::vector<int>& stopsOf(const Outline& outline, Stop stop);

/// The position in `stops`, which is not empty, of the one that follows node `from`. It wraps around.
std::size_t nextStop(const std::vector<int>& stops, int from, Direction direction);

} // namespace plandiff::ui
