// The normal forms of the `edits1` and `edits2` schemes. Stored fingerprints depend on every byte of them.
#pragma once

#include "core/fingerprint/scheme.h"
#include "core/plan/plan.h"

namespace plandiff {

std::unique_ptr<json::Document> editsFormOf(const Plan& plan, Scheme scheme);

} // namespace plandiff
