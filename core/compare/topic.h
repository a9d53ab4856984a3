#pragma once

#include <cstdint>

namespace plandiff {

/// What a finding is about, in the order in which context is shown: causes above consequences.
enum class Topic : std::uint8_t {
    Tool,
    Resource,
    Output,
    Invocation,
    Deferred,
    Variable,
    Drift,
    Configuration,
    Check,
    PriorState,
    PlannedValue,
    Other,
    Hint,
};

} // namespace plandiff
