// Follows a resource's argument back through variables, module arguments, outputs and other resources, to find
// what differs between the plans. Locals and function calls are not in a plan, so the trail can end unseen.
#pragma once

#include "core/compare/finding.h"

#include <unordered_map>

namespace plandiff {

/// What a value comes from.
struct Inputs {
    std::vector<Cause> changed;
    std::string local;      ///< the first local on the way, where the trail ends unseen
    bool isUnknown = false; ///< something that it refers to is unknown in the right plan, or not in it
    bool isCall = false;    ///< an expression on the way refers to nothing, as `timestamp()` does

    void add(const Inputs& more);
};

/// Remembers what it has resolved, so it is for one thread.
class InputTracer {
public:
    explicit InputTracer(const PlanPair& plans) : m_plans(plans) {}

    /// Of a whole top-level attribute, where any edit to its block or constant counts.
    Inputs ofAttribute(std::string_view address, std::string_view attribute);
    /// Of the expressions at one place in the resource at those addresses.
    Inputs ofPlace(const PerSide<std::string_view>& addresses, const PerSide<ConfigOutline>& written);

private:
    /// One module instance in both plans.
    struct Module {
        PerSide<const ConfigModule*> config;
        std::vector<std::string> prefixes; ///< of this instance's callers and then itself, each ending in a dot
    };
    struct Block {
        Module module;
        PerSide<ConfigResource> config;
    };

    std::optional<Block> blockAt(const PerSide<std::string_view>& addresses) const;
    Inputs ofReferences(const Module& module, json::Value expression, const ValuePair& forEach);

    Inputs ofExpression(const Module& module, const ValuePair& expression, const ValuePair& forEach);
    Inputs ofReference(const Module& module, std::string_view reference);
    Inputs ofVariable(const Module& module, std::string_view name);
    Inputs ofModuleOutput(Module module, const AddressStep& call, std::string_view output);
    Inputs ofResource(const std::string& address, std::string_view attribute);
    PlanValue valuesAt(Side side, std::string_view address) const;

    PlanPair m_plans;
    std::unordered_map<std::string, Inputs> m_resolved;

    std::size_t m_depth = 0;
};

} // namespace plandiff
