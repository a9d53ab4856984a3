#include "core/causes/contrast.h"

#include "core/compare/source_edits.h"

#include <algorithm>

namespace plandiff {

PerSide<const Symbol*> Contrast::bothOf(const Symbol& symbol) const {
    return each(m_plans, [&](const Plan* plan) { return plan->references().counterpartOf(symbol); });
}

PlanValue Contrast::endOf(Side side, std::string_view address) const {
    if (const ResourceChange* entry = m_plans[side]->changes().find(address)) {
        return m_isWithinOnePlan && side == Side::Left ? entry->change.before() : entry->change.after();
    }
    const auto& sources = m_plans[side]->dataSources();
    const auto found = sources.find(address);
    return found == sources.end() ? PlanValue() : PlanValue(found->second.values());
}

PerSide<PlanValue> Contrast::valuesOf(std::string_view address) const {
    const ResourceChange* entry = m_isWithinOnePlan ? nullptr : m_plans.right->changes().find(address);
    const bool onlyRightMoves =
        entry != nullptr && !entry->previousAddress().empty() && m_plans.left->changes().find(address) == nullptr;
    return {endOf(Side::Left, onlyRightMoves ? entry->previousAddress() : address), endOf(Side::Right, address)};
}

std::span<const std::string_view> Contrast::differingInstances(const std::string& block) {
    if (!m_differing) {
        std::vector<std::string_view> addresses;
        for (const Plan* plan : {m_plans.left, m_plans.right}) {
            std::ranges::transform(plan->changes(), std::back_inserter(addresses), &ResourceChange::address);
            for (const auto& [address, source] : plan->dataSources()) {
                addresses.push_back(address);
            }
        }
        std::ranges::sort(addresses);
        addresses.erase(std::ranges::unique(addresses).begin(), addresses.end());
        m_differing.emplace();
        for (const std::string_view address : addresses) {
            if (const PerSide<PlanValue> values = valuesOf(address); !sameValue(values.left, values.right)) {
                (*m_differing)[blockAddressOf(address)].push_back(address);
            }
        }
    }
    const auto found = m_differing->find(block);
    return found != m_differing->end() ? std::span(found->second) : std::span<const std::string_view>();
}

std::vector<std::string> Contrast::dependenciesOf(std::string_view address) {
    if (!m_dependencies) {
        m_dependencies.emplace();
        for (const Side side : std::span(bothSides).subspan(m_isWithinOnePlan ? 1 : 0)) {
            forEachStateResource(m_plans[side]->priorValues()["root_module"], [&](json::Value resource) {
                if (const json::Value blocks = resource["depends_on"]; blocks.size() > 0) {
                    m_dependencies->emplace(StateResource{resource}.address(), blocks);
                }
            });
        }
    }
    std::vector<std::string> blocks;
    for (auto [list, end] = m_dependencies->equal_range(address); list != end; ++list) {
        for (const json::Value block : list->second) {
            blocks.emplace_back(block.text());
        }
    }
    std::ranges::sort(blocks);
    blocks.erase(std::ranges::unique(blocks).begin(), blocks.end());
    return blocks;
}

} // namespace plandiff
