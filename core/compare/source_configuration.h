// A saved plan that is read directly has no `configuration`. This stands in for it where edits are compared.
#pragma once

#include "core/plan/plan.h"

namespace plandiff {

/// The blocks, arguments and references of the plan's files, with the members that `edits2` reads in the places where
/// `show -json` has them. A constant is its source text, so the result can be compared only with another of its kind.
std::unique_ptr<json::Document> configurationFromSources(const Plan& plan);

} // namespace plandiff
