// What a row of the "Why" group says, masked.
#pragma once

#include "core/causes/root_kind.h"
#include "core/plan/action.h"
#include "core/review/note.h"

#include <variant>

namespace plandiff {

/// One root, or several of one kind and basis.
struct RootStatement {
    struct Named {
        std::string subject;
        std::string argument;
        std::string location; ///< `main.tf:12`
        PerSide<std::string> versions;
    };

    CauseKind kind = CauseKind::Unexplained;
    CauseBasis basis = CauseBasis::None;
    std::vector<Named> roots;
    std::vector<std::string> suspects;
    bool someHaveNoSuspect = false;
    std::optional<Side> applied;
    bool isOfOnePlan = false;
    bool isOfSavedPlans = false;

    std::vector<Place> places;          ///< what it accounts for
    std::vector<std::string> addresses; ///< the same, one by one
    std::size_t resources = 0;          ///< how many of those are no outputs
    bool namesItsPlaces = false;        ///< they are the instances of the blocks in `roots`
    /// What it destroys through no other resource, where that is not all of `places`.
    std::vector<Place> destroyed;
    bool chainsDestroyMore = false;
};

/// One step of a chain.
struct StepStatement {
    ChainLink link = ChainLink::None;
    Action action = Action::Update;
    std::optional<Side> side; ///< on the first step, if only the left plan does this
    std::string address;
    std::string path;
    bool isUnknown = false;
    std::string through;
    bool isItsOwn = false; ///< `through` is the block of this very step
    std::string location;
    std::size_t skipped = 0; ///< if not 0, it stands for that many steps, which are its children
    bool isLast = false;
    /// On the last step.
    std::vector<Place> alsoDestroyed;
    std::vector<Place> alsoDeferred;
};

/// Stands for the chains that a default report leaves out, which are its children.
struct MoreChains {
    std::size_t count = 0;
    std::vector<Place> ends;
};

struct Reason {
    std::variant<RootStatement, StepStatement, MoreChains> statement;
};

} // namespace plandiff
