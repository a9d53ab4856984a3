// The few words beside a value that say how or why it differs. They quote no value.
#pragma once

#include "core/present/line_changes.h"

namespace plandiff {

/// For a difference of order, formatting or marks; else empty.
std::string kindNote(const ValueDiff& diff);
/// `isFirst` among the line diffs of one value.
std::string linesNote(const LineChange& change, bool isFirst);
std::string causeNote(const std::vector<Cause>& causes);
/// "only letter case differs", of the two values that the plans end with, or else start from.
std::string respellingNote(const FourValues& values);

} // namespace plandiff
