#include "core/compare/upgrade.h"

#include <algorithm>

namespace plandiff {

std::optional<PerSide<std::string_view>> upgradeOf(const PerSide<const ResourceChange*>& entries,
                                                   const PlanPair& plans) {
    if (entries.left == nullptr || entries.right == nullptr || entries.left->type() != entries.right->type()) {
        return std::nullopt;
    }
    const auto blocks = each(entries, [](const ResourceChange* entry) { return entry->block.raw; });
    const auto versions = perSide([&](Side side) -> std::string_view {
        if (plans.left->saved() == nullptr || plans.right->saved() == nullptr) {
            const json::Value providers = plans[side]->configuration().providers();
            return ProviderConfig{providers[blocks[side]["provider_config_key"].text()]}.versionConstraint();
        }
        const std::string_view source = entries[side]->providerName();
        const TextByName& locked = plans[side]->saved()->providerVersions;
        const auto found = locked.find(std::string(source.substr(source.find('/') + 1)));
        return found != locked.end() ? std::string_view(found->second) : "";
    });
    if (!versions.left.empty() && !versions.right.empty() && versions.left != versions.right) {
        return versions;
    }
    // A constraint such as `~> 5.0` says nothing, but another version often has other attributes.
    const auto starts = each(entries, [](const ResourceChange* entry) { return entry->change.before().value(); });
    const bool attributesDiffer =
        starts.left.isObject() && starts.right.isObject() && starts.left.size() > 0 && starts.right.size() > 0 &&
        !std::ranges::equal(starts.left, starts.right, {}, &json::Value::key, &json::Value::key);
    const bool schemasDiffer = blocks.left.exists() && blocks.right.exists() &&
                               !json::equal(blocks.left["schema_version"], blocks.right["schema_version"]);
    return attributesDiffer || schemasDiffer ? std::optional(PerSide<std::string_view>()) : std::nullopt;
}

} // namespace plandiff
