// How the resources of a review spread over causes, modules, types and units.
#pragma once

#include "core/review/report.h"

#include <map>
#include <set>

namespace plandiff::ui {

enum class Grouping { Cause, Unit, Module, Type };

/// A resource among those of all units.
using ResourceKey = std::pair<std::string, std::string>;

inline ResourceKey keyOf(const Row& resource) {
    return {resource.unit, resource.address};
}

/// The resources of one cause, module, type or unit.
struct Share {
    std::string name;

    std::set<ResourceKey> resources;
    PerSide<ActionCounts> actions; ///< all that each plan does to them
    std::size_t differing = 0;
    std::set<std::string> tickIds; ///< the rows that hold their differences
    bool isBystander = false;      ///< a cause that only edits them, whatever else destroys them

    bool destroys() const { return !isBystander && actions.right[Action::Delete] + actions.right[Action::Replace] > 0; }
};

/// Those with the most differences first. A grouping that has nothing is left out.
using Breakdown = std::map<Grouping, std::vector<Share>>;

Breakdown breakdownOf(const Report& report);

/// "module".
std::string_view nameOf(Grouping grouping);

} // namespace plandiff::ui
