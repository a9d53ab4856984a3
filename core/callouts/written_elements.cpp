#include "core/callouts/written_elements.h"

#include <algorithm>

namespace plandiff {
namespace {

/// A null in the element fits anything: the provider may have reset it.
bool mayBeOwner(const ConfigValue& written, const PlanValue& element) {
    return std::ranges::all_of(written.children(), [&](const auto& child) {
        const PlanValue member = element.member(child.first);
        return !member.value().isSet() || member.isContainer() || child.second.describes(member);
    });
}

} // namespace

std::vector<ConfigValue> writtenOwners(const std::vector<ConfigValue>& collections, const PlanValue& element) {
    std::vector<ConfigValue> owners;
    for (const ConfigValue& collection : collections) {
        if (!collection.isArray()) {
            owners.push_back(collection);
            continue;
        }
        for (const auto& [none, written] : collection.children()) {
            if (collection.raw().size() == 1 || mayBeOwner(written, element)) {
                owners.push_back(written);
            }
        }
    }
    return owners;
}

std::vector<ConfigValue> writtenCollections(const ConfigResource& block, const Path& path,
                                            std::span<const PlanValue> owners) {
    std::vector<ConfigValue> candidates{ConfigValue::arguments(block)};
    for (std::size_t depth = 0; depth < path.size(); ++depth) {
        if (const auto* key = std::get_if<std::string>(&path[depth])) {
            std::ranges::transform(candidates, candidates.begin(),
                                   [&](const ConfigValue& outer) { return outer.member(*key); });
            std::erase_if(candidates, [](const ConfigValue& written) { return !written.exists(); });
        } else {
            candidates = writtenOwners(candidates, owners[depth]);
        }
    }
    return candidates;
}

std::vector<ConfigValue> writtenElements(const std::vector<ConfigValue>& collections, const PlanValue& element,
                                         std::optional<std::string_view> mapKey) {
    std::vector<ConfigValue> found;
    for (const ConfigValue& collection : collections) {
        if (collection.isOpaque()) {
            found.push_back(collection);
        }
        for (const auto& [key, written] : collection.children()) {
            if (key == mapKey.value_or("") && written.raw().isSet() && written.describes(element)) {
                found.push_back(written);
            }
        }
    }
    return found;
}

} // namespace plandiff
