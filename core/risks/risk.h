// One thing that a plan puts at stake, as plain data. It borrows the plan. Its values are not masked.
#pragma once

#include "core/plan/edit_tree.h"

#include <optional>

namespace plandiff {

enum class RiskKind : std::uint8_t { Data, Protection, Access, Blocked };

/// As the JSON report and rules files spell it: "data".
std::string_view nameOf(RiskKind kind);

/// A value of the resource, and where it was read. As for an Edit, a document adds no step to the path.
struct RiskValue {
    Path path;
    PlanValue value; ///< marked also where the string that holds its document is
    PlanValue upTo;  ///< if this is the start of a range
};

/// One part of a grant: these values, or everything, but for the exceptions.
struct Extent {
    bool isEverything = false;
    std::vector<RiskValue> values;
    std::vector<RiskValue> exceptions;
};

struct Risk {
    enum class Event : std::uint8_t {
        Destroys,            ///< data; see `aftermath`
        TurnsGuardOff,       ///< protection; `before` becomes `after`
        CutsRetention,       ///< protection; `before` becomes `after`, in `unit`
        DropsPreventDestroy, ///< protection; only between two saved plans
        Opens,               ///< access; `before` becomes `after`
        Grants,              ///< access; `who` gains `what` on `on`
        Admits,              ///< access; traffic from `who`, in the protocol `what`, reaches `ports` of `on`
        DropsDenial,         ///< access; `who` was denied `what` on `on`
        StopsRejecting,      ///< access; as DropsDenial, of traffic
        DestroysLocked,      ///< blocked; `before` is the lock
    };
    enum class Aftermath : std::uint8_t {
        NotKnown,
        SnapshotKept,
        NoSnapshot,
        ContentsDeleted, ///< as with force_destroy
        OnlyIfEmpty,     ///< the delete fails if it holds anything
        Recoverable,     ///< for `before` days
    };

    RiskKind kind = RiskKind::Data;
    Event event = Event::Destroys;
    const ResourceChange* resource = nullptr;
    Path path; ///< empty for the resource as a whole
    /// It hangs on a value that is unknown until apply. That is only a note on its row: no risk to list or to forbid.
    bool isUndecided = false;
    bool isNew = true;    ///< the left plan lacks it
    bool isBroad = false; ///< the access is for anyone, from anywhere, or to do anything

    std::string_view noun;         ///< from the tables: "database", "secrets"
    std::optional<RiskValue> name; ///< of what is destroyed, or of the rule or statement
    Aftermath aftermath = Aftermath::NotKnown;
    PlanValue before; ///< at `path`
    PlanValue after;
    std::string_view unit;       ///< "days"; empty where the values have their own
    bool wasForever = false;     ///< `before` stands for no end
    Extent who, what, on, ports; ///< only what is gained, or no longer denied
    /// Where the grant or the denial is as it was but for a limit, such as a Condition, the path of that limit.
    std::optional<Path> limit;

    std::shared_ptr<const Documents> documents; ///< own the values that were read inside strings
};

} // namespace plandiff
