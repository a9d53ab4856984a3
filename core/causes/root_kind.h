#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace plandiff {

enum class CauseKind : std::uint8_t { Variable, Code, Provider, Outside, Applied, TwoStates, Unexplained };

/// What more is known, for each kind. The comments say what a root's `subject` then is.
enum class CauseBasis : std::uint8_t {
    None, ///< of a variable, `var.size`; of a provider, its name; of two states, nothing

    // Code
    Edited,        ///< the block, as in `module.app.aws_vpc.main`, `module.app` or `local.tags`
    Added,         ///< the block that only the right plan has
    Removed,       ///< the block that only the left plan has; with one plan, that only the state has
    Configured,    ///< the block that sets it. One plan cannot show whether that was edited
    ModuleVersion, ///< the module call, whose source or version differs
    Moved,         ///< nothing: a `moved` block
    Imported,      ///< nothing: an `import` block
    Forgotten,     ///< nothing: a `removed` block

    // Outside
    Drift,          ///< the resource
    DriftOrUpgrade, ///< the resource, which another version of the provider may only read differently
    MovesByItself,  ///< the resource
    Read,           ///< the data source, which read something else with the same arguments
    Clock,          ///< nothing: each plan holds its own time

    // Applied
    OwnApply,     ///< nothing: one of the plans was applied. Relation says which
    AnotherApply, ///< nothing
    Tainted,      ///< nothing: a create failed, or someone tainted the object

    // Unexplained; all have no subject
    HiddenCode,  ///< a JSON plan lacks locals, `dynamic` blocks, `lifecycle` and the text of expressions
    HiddenInput, ///< no plan holds the files that the code reads, or what a provider does
    States,      ///< the states differ, and the plans do not show why
    PartialPlan, ///< one plan failed, or was made for a few targets
    Requested,   ///< `-replace` was given for one plan
    DestroyMode, ///< `-destroy` was given for one plan
};

/// How a step of a chain follows from the one before.
enum class ChainLink : std::uint8_t {
    None,       ///< the first step
    Unknown,    ///< the value at `path` is unknown until apply
    Changed,    ///< the value at `path` changes
    DependsOn,  ///< `through`, a module call or this very block, has `depends_on`
    Pending,    ///< a data source refers to a resource with pending changes
    Trigger,    ///< `replace_triggered_by`
    Repetition, ///< `count` or `for_each`
};

/// As the JSON report has it: "two-states".
constexpr std::string_view nameOf(CauseKind kind) {
    constexpr std::array<std::string_view, 7> names{"variable", "code",       "provider",   "outside",
                                                    "applied",  "two-states", "unexplained"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace plandiff
