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
    Unstable, ///< what Terraform writes differently each time that it shows one plan
    Other,
    Hint,
};

} // namespace plandiff
