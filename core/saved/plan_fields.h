// The numbers of the top-level fields in Terraform's planfile.proto.
#pragma once

#include <cstdint>

namespace plandiff {

struct PlanField {
    enum Number : std::uint32_t {
        Format = 1,
        Variables,
        Resources,
        Outputs,
        Targets,
        Excludes, ///< only OpenTofu has it
        Backend = 13,
        ToolVersion,
        Hints,
        Replaces,
        Mode,
        Drift,
        Checks,
        Errored,
        Timestamp,
        Applyable = 25, ///< from here on, OpenTofu has none
        Complete,
        Deferred,
        Invocations = 30,
        DeferredInvocations,
        Invokes
    };
};

} // namespace plandiff
