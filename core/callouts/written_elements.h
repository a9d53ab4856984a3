// Finds what a resource block writes for a nested collection of its planned value.
#pragma once

#include "core/plan/config_value.h"
#include "core/plan/path.h"

#include <optional>
#include <span>

namespace plandiff {

/// Several candidates if the elements around it cannot be told apart. `owners` has, for each index in `path`, the
/// element there.
std::vector<ConfigValue> writtenCollections(const ConfigResource& block, const Path& path,
                                            std::span<const PlanValue> owners);

/// Those of the written elements of `collections` that could be `element`, going by its own scalars alone.
std::vector<ConfigValue> writtenOwners(const std::vector<ConfigValue>& collections, const PlanValue& element);

/// The written elements, or opaque expressions, that could result in `element`.
std::vector<ConfigValue> writtenElements(const std::vector<ConfigValue>& collections, const PlanValue& element,
                                         std::optional<std::string_view> mapKey = std::nullopt);

} // namespace plandiff
