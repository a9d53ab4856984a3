// One row in full: its four values, its line diff, a callout's advice, or the rows under it.
#pragma once

#include "ui/details/document_writer.h"

namespace plandiff::ui {

/// `cells` are the row's own, or its revealed ones.
void writeDetails(DocumentWriter& writer, const Row& row, const PerSide<Cell>& cells);

} // namespace plandiff::ui
