// Generates pairs of plans that grow in one way each.
#pragma once

#include "core/base/per_side.h"

#include <string>
#include <vector>

namespace plandiff::bench {

struct Shape {
    std::string_view name;
    std::string_view description;
    std::size_t size; ///< the benchmark runs this, and ten times this
    std::string (*generate)(Side side, std::size_t size);
};

/// Plain growth in one direction.
const std::vector<Shape>& plainShapes();
/// What large estates hold, and a simple algorithm would take quadratic time for.
const std::vector<Shape>& awkwardShapes();
/// Long ways from a difference back to its cause.
const std::vector<Shape>& causeShapes();

} // namespace plandiff::bench
