// Keyed digests of the parts of a plan, so that a refusal can name what differs though the receipt names nothing.
// They only explain: the whole fingerprint decides.
#pragma once

#include "core/gate/fingerprint_check.h"
#include "core/gate/receipt.h"

namespace plandiff {

/// Both go by the scheme of the receipt's fingerprint.
void addPartDigests(Receipt& receipt, const NormalizedPlan& plan, std::string_view key);
Refusals nameDifferences(const NormalizedPlan& plan, const Receipt& receipt, std::string_view key);

/// 24 digits that stand for `name` in a receipt.
std::string nameDigest(std::string_view key, std::string_view name);

} // namespace plandiff
