// Whether an expression may be unknown until apply for what it refers to. If it cannot be, an unknown value at its
// place is one that the provider computes, because the expression gave null.
#pragma once

#include "core/plan/plan.h"
#include "core/plan/references.h"

#include <unordered_set>

namespace plandiff {

/// Reads the whole graph on first use, so it is for one thread.
class UnknownInputs {
public:
    explicit UnknownInputs(const Plan& plan) : m_plan(plan) {}

    /// `expression` is written under `attribute` by the block of the instance at `address`.
    bool mayReach(std::string_view address, std::string_view attribute, json::Value expression);

private:
    void findAll();
    bool isUnknown(const Reference& reference);

    const Plan& m_plan;
    std::unordered_map<const Symbol*, const Block*> m_blocks;
    std::map<std::pair<const Symbol*, std::string>, bool> m_attributes;
    std::optional<std::unordered_set<const Symbol*>> m_unknown;
};

} // namespace plandiff
