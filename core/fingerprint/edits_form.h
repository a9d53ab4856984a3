// The normal form of the `edits1` scheme. Stored fingerprints depend on every byte of it.
#pragma once

#include "core/plan/plan.h"

namespace plandiff {

std::unique_ptr<json::Document> editsFormOf(const Plan& plan);

} // namespace plandiff
