// The numbers of the fields in Terraform's planfile.proto.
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
        FunctionResults,
        OpenTofuEphemeralVariables = FunctionResults,
        Applyable = 25, ///< from here on, OpenTofu has none
        Complete,
        Deferred,
        EphemeralVariables,
        StateStore,
        Invocations,
        DeferredInvocations,
        Invokes
    };
};

/// Of a resource's change.
struct EntryField {
    enum Number : std::uint32_t {
        Deposed = 7,
        Provider,
        Change,
        Private,
        ReplacePaths,
        Reason,
        CurrentAddress,
        PreviousAddress
    };
};

} // namespace plandiff
