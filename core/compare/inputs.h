// Follows a resource's argument back through variables, module arguments, outputs and other resources, to find
// what differs between the plans. Locals and function calls are not in a plan, so the trail can end unseen.
#pragma once

#include "core/compare/finding.h"

#include <unordered_map>

namespace plandiff {

/// Remembers what it has resolved, so it is for one thread.
class InputTracer {
public:
    explicit InputTracer(const PlanPair& plans) : m_plans(plans) {}

    /// What differs among the expression of that top-level attribute and the things that it refers to.
    std::vector<Cause> changedInputs(std::string_view address, std::string_view attribute);

private:
    /// One module instance in both plans.
    struct Module {
        PerSide<const ConfigModule*> config;
        std::vector<std::string> prefixes; ///< of this instance's callers and then itself, each ending in a dot
    };
    using Causes = std::vector<Cause>;

    Causes ofExpression(const Module& module, const ValuePair& expression, const ValuePair& forEach);
    Causes ofReference(const Module& module, std::string_view reference);
    Causes ofVariable(const Module& module, std::string_view name);
    Causes ofModuleOutput(Module module, const AddressStep& call, std::string_view output);
    Causes ofResource(const std::string& address, std::string_view attribute);
    PlanValue valuesAt(Side side, std::string_view address) const;

    PlanPair m_plans;
    std::unordered_map<std::string, Causes> m_resolved;

    std::size_t m_depth = 0;
};

} // namespace plandiff
