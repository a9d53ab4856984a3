// One thing that differs between two plans, with the tree of its differences. Later stages ask this, and not the
// JSON. Findings hold plan text in clear: only `review` may show them.
#pragma once

#include "core/compare/pairing.h"
#include "core/compare/topic.h"
#include "core/compare/value_diff.h"
#include "core/plan/plan.h"
#include "core/plan/scope.h"

#include <string>
#include <vector>

namespace plandiff {

/// Which of `before` and `after` a plan really has. For comparing, a missing one is filled in from the other.
struct Phases {
    bool before = false;
    bool after = true;
    bool isDeleted = false; ///< which is why there is no `after`

    bool isPresent() const { return before || after; }
};

/// One tree of a finding.
struct Detail {
    std::string_view key; ///< the member of the finding that this is about; empty for its main value
    Scope scope;
    ValueDiff diff;
    PerSide<Phases> phases;
};

enum class DriftKind : std::uint8_t {
    FilledIn,         ///< the refresh read more than the state held, and nobody changed anything
    Outside,          ///< someone or something changed the object
    OutsideOrUpgrade, ///< or else another version of the provider reads it differently
    OfAnotherState,   ///< as `Outside`, but that is no cause of a difference between two states
};

struct Finding {
    Topic topic = Topic::Other;
    std::string name; ///< an address, or a name such as `var.replicas`
    PerSide<bool> present;
    bool isSection = false;        ///< `name` is that of a whole section or check block, and so says what it is
    bool planned = false;          ///< part of the planned changes, rather than context
    bool isPartlyExpected = false; ///< a rule has taken some of its values away
    bool echo = false;             ///< repeats another finding
    bool hostOnly = false;         ///< it differs only in its provider's registry host

    bool isDataSource = false;      ///< of the prior state: what a data source read while planning
    bool isProviderVersion = false; ///< only a version constraint, or the version of a schema
    /// Of drift: what may be said of it, given how the plans relate.
    DriftKind drift = DriftKind::FilledIn;

    PerSide<const ResourceChange*> entries; ///< of a resource, of drift or of a deferred change
    PerSide<Change> changes;                ///< of those, and of an output
    Invocation invocation;
    Hint hint;

    std::vector<Detail> details;

    bool isFromOutside() const { return drift == DriftKind::Outside || drift == DriftKind::OutsideOrUpgrade; }
    bool isInBoth() const { return present.left && present.right; }
    /// Only one plan has it, and creates or reads it. Its values are all news, and so get no tree of differences.
    bool isNewInOnePlan() const;
    /// The plan that has it, if only one does.
    Side onlySide() const { return present.left ? Side::Left : Side::Right; }
    /// The right plan's, or else the left's. Only where there are `entries`.
    const ResourceChange& entry() const { return *(entries.right != nullptr ? entries.right : entries.left); }
    /// Empty if that plan has no entry.
    std::string_view address(Side side) const { return entries[side] != nullptr ? entries[side]->address : ""; }
    PerSide<Action> actions() const { return each(changes, &Change::action); }
    /// The plan that destroys this resource, if the other does not.
    std::optional<Side> soleDestroyer() const;
    /// The plans disagree on whether or from where it moves.
    bool movesDifferently() const;
    /// Whether it has details, and all are about those members.
    bool differsOnlyIn(std::initializer_list<std::string_view> members) const;
    /// The detail about the main value, or null.
    const Detail* mainDetail() const;

    /// Adds a detail if `values` differ.
    void compare(std::string_view key, Scope scope, const ValuePair& values, DiffOptions options = {});
    /// Adds a detail for each member that differs, but for those `handled`. So nothing unfamiliar is missed.
    void compareOtherMembers(const ValuePair& objects, const std::vector<std::string_view>& handled);
    /// For the review of one plan: its values then show in one column, and without the members that are null.
    void dropLeftSide();
};

using Findings = std::vector<Finding>;

/// With no details yet, and present where `values` are.
Finding findingOf(Topic topic, std::string name, const ValuePair& values);

} // namespace plandiff
