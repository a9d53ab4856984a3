// The two sets of values whose difference is to be explained: what two plans end with, or what one plan starts from,
// as the left side, and ends with. It indexes the resources that differ on first use, so it is for one thread.
#pragma once

#include "core/base/text.h"
#include "core/plan/plan.h"
#include "core/plan/references.h"

namespace plandiff {

class Contrast {
public:
    /// `sameInBoth` are entries of the right plan, in its order, that are known not to differ.
    explicit Contrast(const PlanPair& plans, std::span<const ResourceChange* const> sameInBoth = {})
        : m_plans(plans), m_sameInBoth(sameInBoth) {}
    explicit Contrast(const Plan& plan) : m_plans{&plan, &plan}, m_isWithinOnePlan(true) {}

    const PlanPair& plans() const { return m_plans; }
    bool isWithinOnePlan() const { return m_isWithinOnePlan; }
    /// Both are saved plans, so no code is hidden.
    bool seesSources() const { return m_plans.left->saved() != nullptr && m_plans.right->saved() != nullptr; }
    /// The symbols of that name in both plans. Either may be null.
    PerSide<const Symbol*> bothOf(const Symbol& symbol) const;

    /// Of a resource or a data source, by its address in the right plan.
    PerSide<PlanValue> valuesOf(std::string_view address) const;
    /// The addresses of those instances of a block whose values differ, sorted.
    std::span<const std::string_view> differingInstances(std::string_view block);
    /// The blocks that the state says a resource depends on. Terraform follows locals to find them.
    std::vector<std::string_view> dependenciesOf(std::string_view address);

private:
    const PlanValue& endOf(Side side, const ResourceChange& entry) const;
    PlanValue endOf(Side side, std::string_view address) const;
    std::vector<std::string_view> differingAddresses() const;

    PlanPair m_plans;
    std::span<const ResourceChange* const> m_sameInBoth;
    bool m_isWithinOnePlan = false;
    std::optional<std::unordered_map<std::string, std::vector<std::string_view>, TextHash, std::equal_to<>>>
        m_differing;
    std::optional<std::unordered_multimap<std::string_view, json::Value>> m_dependencies;
};

/// Whether an apply would do anything to the object, or read it.
inline bool acts(const ResourceChange* entry) {
    return entry != nullptr && entry->change.action() != Action::NoOp;
}

} // namespace plandiff
