// Whether the order of an array's elements says something. Without a schema, a plan does not tell a list from a set.
#pragma once

#include "core/plan/alignment.h"
#include "core/plan/schema.h"
#include "core/text/embedded.h"

namespace plandiff {

/// A set has no order: Terraform sorts it, so that an edit or a new element alone can change where elements stand.
enum class Ordering : std::uint8_t { List, Set, ListOrSet };

/// What the schema says, or else the tables. An array in a document is a list.
Ordering orderingAt(const SchemaType& schema, const KnownPlace& known, Nesting nesting);

/// Settles `ListOrSet` for a list if the elements stand, before or after, as a set would not have them.
Ordering orderingOf(const Transition& array, Ordering ofPlace);

enum class Moved : std::uint8_t { No, UnlessSet, Yes };

/// Whether elements pass each other. `pairs` match those of `arrays.before` with those of `arrays.after`.
Moved areElementsMoved(const Transition& arrays, const std::vector<ElementPair>& pairs, Ordering ofPlace);

} // namespace plandiff
