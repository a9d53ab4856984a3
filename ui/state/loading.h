// From what the user asked to open to the next OpenPair. Runs off the GUI thread.
#pragma once

#include "ui/state/open_pair.h"

namespace plandiff::ui {

enum class Purpose { Open, Reload, Rearrange };

/// What is not set stays as it is; an empty input clears its place.
struct Request {
    PerSide<std::optional<PlanInput>> plans;
    std::optional<SchemaInput> schema;
    std::optional<RulesInput> rules;
    Purpose purpose = Purpose::Open;
};

Request requestFor(const PathPair& pair);
Request requestFor(Side side, PlanInput input);

struct LoadResult {
    OpenPairPtr openPair; ///< null if the current one stays
    std::vector<Error> errors;
    /// The request so far, if it can go on once each side that has no plan is given a Conversion.
    std::optional<Request> unconverted;
};

/// A finished comparison is replaced whole or not at all. Before there is one, a side that loads is kept even
/// if the other fails. Throws Cancelled, or Error for the schema, the rules and lack of memory.
LoadResult load(Request request, const OpenPair& current, const Services& services, const Job& job);

} // namespace plandiff::ui
