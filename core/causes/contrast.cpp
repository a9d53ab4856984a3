#include "core/causes/contrast.h"

#include "core/compare/source_edits.h"

#include <algorithm>

namespace plandiff {

PerSide<const Symbol*> Contrast::bothOf(const Symbol& symbol) const {
    return each(m_plans, [&](const Plan* plan) { return plan->references().counterpartOf(symbol); });
}

const PlanValue& Contrast::endOf(Side side, const ResourceChange& entry) const {
    return m_isWithinOnePlan && side == Side::Left ? entry.change.before() : entry.change.after();
}

PlanValue Contrast::endOf(Side side, std::string_view address) const {
    if (const ResourceChange* entry = m_plans[side]->changes().find(address)) {
        return endOf(side, *entry);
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

std::vector<std::string_view> Contrast::differingAddresses() const {
    // Both lists are sorted, so most entries find their counterpart with no search.
    std::vector<std::string_view> differing;
    std::vector<std::string_view> others;
    const ChangeList& lefts = m_plans.left->changes();
    auto left = lefts.begin();
    for (const ResourceChange& right : m_plans.right->changes()) {
        for (; left != lefts.end() && left->address < right.address; ++left) {
            others.push_back(left->address);
        }
        if (left == lefts.end() || left->address != right.address || !left->deposed.empty() || !right.deposed.empty()) {
            others.push_back(right.address);
        } else if (const PlanValue& leftEnd = endOf(Side::Left, *left++);
                   !std::ranges::binary_search(m_sameInBoth, &right) && !sameValue(leftEnd, right.change.after())) {
            differing.push_back(right.address);
        }
    }
    std::transform(left, lefts.end(), std::back_inserter(others),
                   [](const ResourceChange& entry) { return entry.address; });
    for (const Plan* plan : {m_plans.left, m_plans.right}) {
        for (const auto& [address, source] : plan->dataSources()) {
            others.push_back(address);
        }
    }
    std::erase_if(others, [&](std::string_view address) {
        const PerSide<PlanValue> values = valuesOf(address);
        return sameValue(values.left, values.right);
    });
    std::ranges::sort(others);
    std::vector<std::string_view> all;
    std::ranges::merge(differing, others, std::back_inserter(all));
    all.erase(std::ranges::unique(all).begin(), all.end());
    return all;
}

std::span<const std::string_view> Contrast::differingInstances(std::string_view block) {
    if (!m_differing) {
        m_differing.emplace();
        for (const std::string_view address : differingAddresses()) {
            (*m_differing)[blockAddressOf(address)].push_back(address);
        }
    }
    const auto found = m_differing->find(block);
    return found != m_differing->end() ? std::span(found->second) : std::span<const std::string_view>();
}

std::vector<std::string_view> Contrast::dependenciesOf(std::string_view address) {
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
    std::vector<std::string_view> blocks;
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
