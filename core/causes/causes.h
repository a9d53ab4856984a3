// Why two plans differ, or why one plan does what it does: each difference put down to its roots, and the chains that
// end in a destroy. Plain data, with no value in it. It borrows the plans and points into the comparison, so find the
// causes after the last edit to the findings. Paths can hold secret keys: mask them as those of their resource.
#pragma once

#include "core/causes/root_kind.h"
#include "core/compare/comparison.h"

#include <map>
#include <unordered_map>

namespace plandiff {

/// In a saved plan's configuration files. The file is empty for a JSON plan.
struct SourceLocation {
    std::string_view file;
    std::size_t line = 0;
};

struct RootCause {
    CauseKind kind = CauseKind::Unexplained;
    CauseBasis basis = CauseBasis::None;
    std::string subject;
    std::string_view argument; ///< of the block; empty if it is the whole block, a local or an output
    SourceLocation location;
    /// Of a variable, its finding, which has the two values; null with one plan. Of drift, the finding of that.
    const Finding* finding = nullptr;
    PerSide<std::string_view> versions; ///< of a provider or a module; empty where the plan does not say
    /// What could explain the unexplained: the locals, functions and differing variables on the way.
    std::vector<std::string> suspects;
    bool someHaveNoSuspect = false;
    std::map<std::string, std::vector<std::string>, std::less<>> suspectsByResource; ///< only with one plan
    /// The resources and outputs whose difference it accounts for, in whole or in part, in the comparison's order.
    std::vector<const Finding*> findings;
};

/// Why a finding, or one of its values, differs.
struct Attribution {
    /// Indexes into `Causes::roots`, ascending. A value that only follows from its resource's action has none.
    std::vector<std::size_t> roots;
    std::vector<std::size_t> ownRoots; ///< those that reach it through no other resource
    std::string_view upstream;         ///< the nearest resource or data source that it follows from; empty if none
    bool isUnknown = false;            ///< what comes from `upstream` is unknown in one plan, and not known to differ
    /// It differs only through other resources, and this is the nearest one on the way that just one plan replaces.
    const Finding* followsReplacementOf = nullptr;

    bool onlyFollows() const { return ownRoots.empty() && !upstream.empty(); }
};

/// One thing that a plan does, and how that follows from the step before.
struct ChainStep {
    ChainLink link = ChainLink::None;
    const ResourceChange* entry = nullptr; ///< its action says what happens
    /// What forces a replacement, or else the edit that matters here. Empty if there is none.
    Path path;
    bool isUnknown = false; ///< the value at `path`
    Path taken;             ///< what it takes from the step before; empty if that is not known
    std::string through;    ///< the block with `depends_on`, or the first local on the way; empty if there is none
    SourceLocation location;
};

/// All the destroys and deferred reads of one plan that go back to one change.
struct Chain {
    Side side = Side::Right;        ///< the plan that does this, where the other does not
    std::vector<std::size_t> roots; ///< of the first step
    /// From that change to the nearest destroy that follows from it, or else to the nearest deferred read. A destroy
    /// that follows from no other resource, and leads to none, is a chain of one step.
    std::vector<ChainStep> steps;
    std::vector<ChainStep> others; ///< the last step of each other destroy or deferred read, the nearest first
};

struct Causes {
    std::vector<RootCause> roots;
    std::vector<Chain> chains;

    /// Every resource and output among the findings has a root. Other findings have none.
    const Attribution& of(const Finding& finding) const;
    /// Of a node in the main detail of such a finding: all that differs there and below.
    Attribution of(const ValueDiff& node) const;
    /// Whether any root of that value is of the kind, and of the basis if one is given.
    bool has(const ValueDiff& node, CauseKind kind, std::optional<CauseBasis> basis = {}) const;

    std::vector<Attribution> attributions;
    std::unordered_map<const void*, std::size_t> positions; ///< in `attributions`, of findings and leaves
};

Causes findCauses(const PlanPair& plans, const Comparison& comparison, const Job& job);
/// `comparison` is of that plan with nothing.
Causes findCauses(const Plan& plan, const Comparison& comparison, const Job& job);

} // namespace plandiff
