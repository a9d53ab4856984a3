#pragma once

#include <cstdint>
#include <string>

namespace plandiff {

/// The evident reason why a value differs.
struct Cause {
    enum class Kind : std::uint8_t { Configuration, Variable, Drift, Upstream, PlanTime };
    Kind kind = Kind::Configuration;
    std::string name;     ///< of the variable or the upstream resource
    bool definite = true; ///< false if the input only is unknown on one side, or the drift may come of an upgrade
    auto operator<=>(const Cause&) const = default;
};

} // namespace plandiff
