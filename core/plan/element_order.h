// Whether the order of an array's elements says something. Without a schema, a plan does not tell a list from a set.
#pragma once

#include "core/plan/alignment.h"
#include "core/plan/schema.h"

namespace plandiff {

/// Terraform writes a set of objects sorted by their members. False if `array` plainly is not.
bool mayBeInSetOrder(json::Value array);

/// Its `shape` says that it is a list, or else its elements stand, before or after, as a set would not have them.
bool isPlainlyAList(const Transition& array, SchemaType::Shape shape);

/// Whether an element that is edited also passes another in a list. In a set an edit alone can move it, which is no
/// news. `pairs` match the elements of `arrays.before` with those of `arrays.after`.
bool movesEditedElement(const Transition& arrays, std::vector<ElementPair> pairs, SchemaType::Shape shape);

} // namespace plandiff
