// Elements that one plan deletes and the other creates, within one resource. They are read off the tree of
// differences, so a collection is known by its owner, and one plan made twice has none.
#pragma once

#include "core/compare/finding.h"

namespace plandiff {

struct Crossing {
    Side deleter = Side::Left;
    PlanValue element;
    std::optional<std::string_view> mapKey;
    /// The collection goes back to what it was. Otherwise the element is only a step on the way from a to c.
    bool returns = true;
};

/// An element or member on the way to a collection.
struct Owner {
    FourValues values;
    SchemaType schema;
    KnownPlace known;
};

struct CrossedCollection {
    Path path;
    std::vector<Owner> owners; ///< one for each step of `path`
    std::vector<Crossing> crossings;
};

/// Only the innermost: an element that crosses makes the set elements around it cross too.
std::vector<CrossedCollection> findCrossings(const Finding& resource);

} // namespace plandiff
