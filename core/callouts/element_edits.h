// The elements of nested collections that one change deletes and creates. An edited element counts as both,
// as it does in a set.
#pragma once

#include "core/callouts/written_elements.h"
#include "core/plan/config_value.h"
#include "core/plan/path.h"
#include "core/plan/plan.h"

#include <optional>

namespace plandiff {

struct ElementEdit {
    bool created = false;
    bool direct = true; ///< false if it only comes or goes with what encloses it
    PlanValue element;
    PlanValue partner; ///< what an edited element was, or becomes
    std::optional<std::string_view> mapKey;
    Path path; ///< of the collection
    /// The collection's keys and the names of the elements around it, but no index: an emptied element sorts to
    /// another position.
    std::uint64_t place = 0;

    SchemaType collection;
    Transition whole;                  ///< the collection
    std::size_t self = 0;              ///< shared by the two edits of an edited element; an index into the list
    std::optional<std::size_t> parent; ///< the `self` of the element around it
};

using ElementEdits = std::vector<ElementEdit>;

/// Outer elements come before those inside them.
ElementEdits elementEdits(const ResourceChange& entry, const Schema* schema);

/// What a block writes for the collection of `edit`.
std::vector<ConfigValue> writtenCollections(const ConfigResource& block, const ElementEdits& edits,
                                            const ElementEdit& edit);

} // namespace plandiff
