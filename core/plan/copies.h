// A plan holds each value several times over: in its changes, its drift, its prior state and its planned values.
#pragma once

#include "core/plan/plan.h"

#include <vector>

namespace plandiff {

/// One copy of a resource's values, in any section.
struct ResourceCopy {
    std::string_view address;
    json::Value entry;
    json::Value values;
    json::Value mask;
    bool reliable = false; ///< its lack of a mark means something; the marks in state are weaker
};

/// A copy may be left out if an earlier one of its resource has the same values and all its marks. With a `schema` it
/// must name the same provider too, since that decides which marks the schema adds. Reliable copies come first.
std::vector<ResourceCopy> resourceCopies(const Plan& plan, const Schema* schema);

/// One copy of the value of an output of the root module.
struct OutputCopy {
    std::string_view name;
    json::Value value;
    json::Value mask;
};

std::vector<OutputCopy> outputCopies(const Plan& plan);

/// The top-level sections that hold no resource, output, variable or configuration.
std::vector<json::Value> otherSections(const Plan& plan);

} // namespace plandiff
