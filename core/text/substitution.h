// One piece of text in the place of another: "staging" in `acme-staging-db`, where the other has "prod".
#pragma once

#include "core/base/per_side.h"

#include <optional>

namespace plandiff {

/// The one substitution that turns `left` into `right`, made of whole words. A version is one word. Two addresses
/// that differ only in their network, as `10.10.0.0` and `10.20.0.0` do, give "10.10." and "10.20.". Nothing if it
/// takes more than one.
std::optional<PerSide<std::string_view>> substitutionBetween(std::string_view left, std::string_view right);

} // namespace plandiff
