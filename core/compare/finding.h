// One thing that differs between two plans. Findings hold plan text in clear: only `present` may show them.
#pragma once

#include "core/compare/pairing.h"
#include "core/compare/value_diff.h"
#include "core/plan/plan.h"

#include <map>

namespace plandiff {

using PlanPair = PerSide<const Plan*>;

/// Whose values these are, which decides what in them is secret.
struct Scope {
    enum class Kind : std::uint8_t {
        Structure,      ///< the plan format's own words, such as a provider's name; not a value
        Data,           ///< a value with no marks of its own, under the key `name`
        Resource,       ///< the attributes of the instance `name`
        ResourceConfig, ///< the arguments of the resource block `name`
        Variable,       ///< `name` is the module's prefix and the variable's name
        Output,         ///< as for a variable
        Provider,       ///< the arguments of the provider block `name`
    };

    Kind kind = Kind::Data;
    std::string name;

    auto operator<=>(const Scope&) const = default;
};

/// Which of `before` and `after` a plan really has. For comparing, a missing one is filled in from the other.
struct Phases {
    bool before = false;
    bool after = true;
};

struct Detail {
    std::string_view key; ///< the member of the finding that this is about; empty for its main value
    Scope scope;
    ValueDiff diff;
    PerSide<Phases> phases;
};

/// The evident reason why a top-level attribute differs.
struct Cause {
    enum class Kind : std::uint8_t { Configuration, Variable, Drift, Upstream };

    Kind kind = Kind::Configuration;
    std::string name;     ///< of the variable or the upstream resource
    bool definite = true; ///< false if the input only is unknown on one side

    auto operator<=>(const Cause&) const = default;
};

/// In the order in which context is shown: causes above consequences.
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

struct Finding {
    Topic topic = Topic::Other;
    std::string name; ///< an address, or a name such as `var.replicas`
    ValuePair raw;
    bool planned = false;  ///< part of the planned changes, rather than context
    bool echo = false;     ///< repeats another finding
    bool hostOnly = false; ///< a resource that differs only in its provider's registry host
    std::vector<Detail> details;
    std::map<std::string_view, std::vector<Cause>> causes; ///< by top-level attribute
    std::vector<std::string> affects;                      ///< the resources that this is the cause of

    /// Adds a detail if `values` differ.
    void compare(std::string_view key, Scope scope, const ValuePair& values, const DiffOptions& options = {});
    /// Adds a detail for each member that differs, but for those `handled`.
    void compareOtherMembers(const ValuePair& objects, std::initializer_list<std::string_view> handled);
    /// The detail about the main value, or null.
    const Detail* mainDetail() const;
};

using Findings = std::vector<Finding>;

} // namespace plandiff
