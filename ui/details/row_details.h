// A row in prose and small tables: a callout's advice, what a heading means, or the rows under it.
#pragma once

#include "ui/details/document_writer.h"

namespace plandiff::ui {

void writeDetails(DocumentWriter& writer, const Row& row, bool isOfOnePlan);
/// With its secret in clear. The row has `reveal`.
void writeRevealed(DocumentWriter& writer, const Row& row, bool isOfOnePlan);

} // namespace plandiff::ui
