// Turns the flat paths below each resource into a tree, for the window and the HTML report.
#pragma once

#include "core/present/row.h"

namespace plandiff {

/// For the review of a report made with `ExplainOptions::nestable`. Rows keep their ids, and get the badges of their
/// callouts. Equal siblings stand behind folds, and any value with something inside can be opened.
void nest(std::vector<Row>& groups);

/// The label that the row has in a flat report.
std::string wholeLabelOf(const Row& row);

} // namespace plandiff
