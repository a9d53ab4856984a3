#include "core/compare/inputs.h"

#include "core/base/text.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t mostDepth = 64; // of references followed; it bounds the stack
constexpr std::size_t mostCauses = 8; // a row names two, and counts the rest

void append(std::vector<Cause>& causes, const std::vector<Cause>& more) {
    for (const Cause& cause : more) {
        if (causes.size() < mostCauses && std::ranges::find(causes, cause) == causes.end()) {
            causes.push_back(cause);
        }
    }
}

std::string spelt(const AddressStep& step) {
    return step.key.empty() ? std::string(step.name) : fmt::format("{}[{}]", step.name, step.key);
}

} // namespace

std::vector<Cause> InputTracer::changedInputs(std::string_view address, std::string_view attribute) {
    const std::optional<Address> parsed = parseAddress(address);
    if (!parsed) {
        return {};
    }
    const auto blocks = perSide([&](Side side) { return m_plans[side]->configuration().find(*parsed); });
    if (!blocks.left.raw.exists() || !blocks.right.raw.exists()) {
        return {};
    }
    Module module{{blocks.left.module, blocks.right.module}, {""}};
    for (const AddressStep& step : parsed->modules) {
        module.prefixes.push_back(fmt::format("{}module.{}.", module.prefixes.back(), spelt(step)));
    }
    return ofExpression(module, memberOf(each(blocks, &ConfigResource::expressions), attribute),
                        each(blocks, &ConfigResource::forEach));
}

InputTracer::Causes InputTracer::ofExpression(const Module& module, const ValuePair& expression,
                                              const ValuePair& forEach) {
    if (differ(expression)) {
        return {{Cause::Kind::Configuration}};
    }
    Causes causes;
    for (const std::string_view reference : longestReferences(expression.right)) {
        if (reference.starts_with("each.value")) {
            append(causes, ofExpression(module, forEach, {}));
            continue;
        }
        // The empty entry also ends a cycle, which a valid plan cannot have.
        const std::string key = concat(module.prefixes.back(), " ", reference);
        if (m_depth < mostDepth && m_resolved.try_emplace(key).second) {
            ++m_depth;
            m_resolved[key] = ofReference(module, reference);
            --m_depth;
        }
        append(causes, m_resolved[key]);
    }
    return causes;
}

InputTracer::Causes InputTracer::ofReference(const Module& module, std::string_view reference) {
    const std::vector<AddressStep> steps = tokenise(reference).value_or(std::vector<AddressStep>());
    if (steps.size() < 2 || isOneOf(steps[0].name, {"local", "each", "count", "path", "self", "terraform"})) {
        return {};
    }
    const auto nameAt = [&](std::size_t i) { return i < steps.size() ? steps[i].name : std::string_view(); };
    if (steps[0].name == "var") {
        return ofVariable(module, steps[1].name);
    }
    if (steps[0].name == "module") {
        return ofModuleOutput(module, steps[1], nameAt(2));
    }
    const std::size_t length = steps[0].name == "data" && steps.size() > 2 ? 3 : 2;
    std::string address = module.prefixes.back();
    for (std::size_t i = 0; i < length; ++i) {
        address += concat(i > 0 ? "." : "", spelt(steps[i]));
    }
    return ofResource(address, nameAt(length));
}

InputTracer::Causes InputTracer::ofVariable(const Module& module, std::string_view name) {
    if (module.config.right->parent == nullptr) {
        const ValuePair values = perSide([&](Side side) { return m_plans[side]->variable(name); });
        // `-var n=3` is recorded as a string, and a default as a number.
        const bool sameText = !values.left.text().empty() && values.left.text() == values.right.text();
        if (!differ(values) || sameText) {
            return {};
        }
        return {{Cause::Kind::Variable, concat("var.", name)}};
    }
    ValuePair argument = memberOf(each(module.config, &ConfigModule::arguments), name);
    if (!either(argument).exists()) {
        argument = perSide([&](Side side) { return module.config[side]->variable(name).defaultValue(); });
        if (!differ(argument)) {
            return {};
        }
        return {{Cause::Kind::Configuration}};
    }
    const Module caller{{module.config.left->parent, module.config.right->parent},
                        {module.prefixes.begin(), module.prefixes.end() - 1}};
    return ofExpression(caller, argument, each(module.config, &ConfigModule::forEach));
}

InputTracer::Causes InputTracer::ofModuleOutput(Module module, const AddressStep& call, std::string_view output) {
    for (const Side side : bothSides) {
        const auto child = module.config[side]->children.find(call.name);
        if (child == module.config[side]->children.end()) {
            return {};
        }
        module.config[side] = child->second;
    }
    module.prefixes.push_back(fmt::format("{}module.{}.", module.prefixes.back(), spelt(call)));
    return ofExpression(module, perSide([&](Side side) { return module.config[side]->output(output).expression(); }),
                        {});
}

InputTracer::Causes InputTracer::ofResource(const std::string& address, std::string_view attribute) {
    std::set<std::string_view> instances{address};
    for (const Side side : bothSides) {
        for (const ResourceChange* instance : m_plans[side]->changes().instancesOf(address)) {
            instances.insert(instance->address);
        }
    }
    Causes causes;
    for (const std::string_view instance : instances) {
        const auto values = perSide([&](Side side) {
            const PlanValue all = valuesAt(side, instance);
            return attribute.empty() ? all : all.member(attribute);
        });
        if (!sameValue(values.left, values.right)) {
            append(causes, {{Cause::Kind::Upstream, std::string(instance), !mayBeEqual(values.left, values.right)}});
        }
    }
    return causes;
}

PlanValue InputTracer::valuesAt(Side side, std::string_view address) const {
    if (const ResourceChange* entry = m_plans[side]->changes().find(address)) {
        return entry->change.after();
    }
    const auto& sources = m_plans[side]->dataSources();
    const auto found = sources.find(address);
    return found == sources.end() ? PlanValue() : PlanValue(found->second.values());
}

} // namespace plandiff
