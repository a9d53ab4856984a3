// What an apply does and no plan shows: what provisioners and actions run, how providers are set up, what a module
// waits for, and values that are unknown or write-only. Equal planned changes prove nothing about these, so the sources
// must.
#pragma once

#include "core/plan/plan.h"
#include "core/plan/references.h"

namespace plandiff {

/// Whether any of `edited`, which are symbols of each plan's own graph, reaches such a thing of a resource that either
/// plan acts on. Both are saved plans.
bool reachesUnseenValue(const PlanPair& plans, const PerSide<std::vector<const Symbol*>>& edited);

/// Such things of the resources that one saved plan acts on, and all that they come from.
std::vector<const Symbol*> sourcesOfUnseenValues(const Plan& plan);

/// Those of them that pass a value on, and not to a provider: each job may have its own credentials.
std::vector<const Symbol*> codeOfUnseenValues(const Plan& plan);

/// The functions that the plan's code calls to read a file, and those that providers give.
std::vector<const Symbol*> fileReadersOf(const Plan& plan);

/// What decides what an apply does, and the plan does not hold. Each list has sorted addresses of blocks.
struct UnheldInputs {
    std::vector<std::string> scriptRunners;   ///< a provisioner of theirs will run, and may run any script
    std::vector<std::string> templateReaders; ///< a file goes into a value of theirs that the plan does not show
    std::vector<std::string> unknownUsers; ///< of a JSON plan: an argument is unknown, and only its references are held
};

UnheldInputs unheldInputsOf(const Plan& plan);

} // namespace plandiff
