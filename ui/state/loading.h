// From what the user asked to open to the next OpenPair. Runs off the GUI thread.
#pragma once

#include "ui/state/open_pair.h"

namespace plandiff::ui {

enum class Purpose {
    Open,
    Reload,
    Rearrange,
    Progress /* more units of the same folders */,
    Return /* to their overview */
};

/// What is not set stays as it is; an empty input clears its place.
struct Request {
    PerSide<std::optional<PlanInput>> plans;
    std::optional<SchemaInput> schema;
    std::optional<RulesInput> rules;
    Purpose purpose = Purpose::Open;
    std::optional<bool> trustsMarks;
    std::optional<PathPair> folders;
    std::string unit;          ///< of the open folders, or of `folders`
    OpenPairPtr overview;      ///< of the open folders
    bool ordersByTime = false; ///< the two came together, in an order that nobody chose
};

Request requestFor(const PathPair& pair);
Request requestFor(Side side, PlanInput input);

struct LoadResult {
    OpenPairPtr openPair; ///< null if the current one stays
    std::vector<Error> errors;
    /// The request so far, if it can go on once each side that has no plan is given a Conversion.
    std::optional<Request> unconverted;
    std::optional<Source> receipt; ///< what was given as a plan, if it is a receipt
};

/// A finished comparison is replaced whole or not at all. Before there is one, a side that loads is kept even
/// if the other fails. Throws Cancelled, or Error for the schema, the rules and lack of memory.
LoadResult load(Request request, const OpenPair& current, const Services& services, const Job& job,
                const std::function<void(OpenPairPtr)>& showEarly);

} // namespace plandiff::ui
