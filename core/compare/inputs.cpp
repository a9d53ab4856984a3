#include "core/compare/inputs.h"

#include "core/base/text.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t mostDepth = 64; // of references followed; it bounds the stack
constexpr std::size_t mostCauses = 8; // a row names two, and counts the rest

/// Tags say nothing of why something that refers to a whole resource differs: that takes its id or a name.
bool differsAsInput(const PerSide<PlanValue>& resources, const KnownPlace& known) {
    if (!resources.left.isObject() || !resources.right.isObject()) {
        return !sameValue(resources.left, resources.right);
    }
    return std::ranges::any_of(resources.left.keys(), [&](std::string_view key) {
        return !known.member(key).is(Role::Labels) && resources.right.member(key).exists() &&
               !sameValue(resources.left.member(key), resources.right.member(key));
    });
}

std::string spelt(const AddressStep& step) {
    return step.key.empty() ? std::string(step.name) : fmt::format("{}[{}]", step.name, step.key);
}

} // namespace

void Inputs::add(const Inputs& more) {
    for (const Cause& cause : more.changed) {
        if (changed.size() < mostCauses && std::ranges::find(changed, cause) == changed.end()) {
            changed.push_back(cause);
        }
    }
    local = local.empty() ? more.local : local;
    isUnknown = isUnknown || more.isUnknown;
    isCall = isCall || more.isCall;
}

std::optional<InputTracer::Block> InputTracer::blockAt(const PerSide<std::string_view>& addresses) const {
    const std::optional<Address> parsed =
        addresses.left == addresses.right ? parseAddress(addresses.right) : std::nullopt;
    if (!parsed) {
        return std::nullopt;
    }
    const auto blocks = perSide([&](Side side) { return m_plans[side]->configuration().find(*parsed); });
    if (!blocks.left.raw.exists() || !blocks.right.raw.exists()) {
        return std::nullopt;
    }
    Module module{{blocks.left.module, blocks.right.module}, {""}};
    for (const AddressStep& step : parsed->modules) {
        module.prefixes.push_back(fmt::format("{}module.{}.", module.prefixes.back(), spelt(step)));
    }
    return Block{std::move(module), blocks};
}

Inputs InputTracer::ofAttribute(std::string_view address, std::string_view attribute) {
    const std::optional<Block> block = blockAt({address, address});
    return block ? ofExpression(block->module, memberOf(each(block->config, &ConfigResource::expressions), attribute),
                                each(block->config, &ConfigResource::forEach))
                 : Inputs();
}

Inputs InputTracer::ofPlace(const PerSide<std::string_view>& addresses, const PerSide<ConfigOutline>& written) {
    const auto expressions = each(written, &ConfigOutline::expressions);
    const std::optional<Block> block =
        expressions.left.empty() && expressions.right.empty() ? std::nullopt : blockAt(addresses);
    if (!block) {
        return {};
    }
    if (!std::ranges::is_permutation(expressions.left, expressions.right, json::equal)) {
        return {{{Cause::Kind::Configuration}}};
    }
    Inputs inputs;
    for (const json::Value expression : expressions.right) {
        inputs.add(ofReferences(block->module, expression, each(block->config, &ConfigResource::forEach)));
    }
    return inputs;
}

Inputs InputTracer::ofExpression(const Module& module, const ValuePair& expression, const ValuePair& forEach) {
    return differ(expression) ? Inputs{{{Cause::Kind::Configuration}}}
                              : ofReferences(module, expression.right, forEach);
}

Inputs InputTracer::ofReferences(const Module& module, json::Value expression, const ValuePair& forEach) {
    Inputs inputs{.isCall = expression.isObject() && expression.size() == 0};
    for (const std::string_view reference : longestReferences(expression)) {
        if (reference.starts_with("each.value")) {
            inputs.add(ofExpression(module, forEach, {}));
            continue;
        }
        // The empty entry also ends a cycle, which a valid plan cannot have.
        const std::string key = concat(module.prefixes.back(), " ", reference);
        if (m_depth < mostDepth && m_resolved.try_emplace(key).second) {
            ++m_depth;
            m_resolved[key] = ofReference(module, reference);
            --m_depth;
        }
        inputs.add(m_resolved[key]);
    }
    return inputs;
}

Inputs InputTracer::ofReference(const Module& module, std::string_view reference) {
    const std::vector<AddressStep> steps = tokenise(reference).value_or(std::vector<AddressStep>());
    if (steps.size() < 2 || isOneOf(steps[0].name, {"each", "count", "path", "self", "terraform"})) {
        return {};
    }
    if (steps[0].name == "local") {
        return {.local = concat("local.", steps[1].name)};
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

Inputs InputTracer::ofVariable(const Module& module, std::string_view name) {
    if (module.config.right->parent == nullptr) {
        const ValuePair values = perSide([&](Side side) { return m_plans[side]->variable(name); });
        // `-var n=3` is recorded as a string, and a default as a number.
        const bool sameText = !scalarText(values.left).empty() && scalarText(values.left) == scalarText(values.right);
        if (!differ(values) || sameText) {
            return {};
        }
        return {{{Cause::Kind::Variable, concat("var.", name)}}};
    }
    ValuePair argument = memberOf(each(module.config, &ConfigModule::arguments), name);
    if (!either(argument).exists()) {
        argument = perSide([&](Side side) { return module.config[side]->variable(name).defaultValue(); });
        if (!differ(argument)) {
            return {};
        }
        return {{{Cause::Kind::Configuration}}};
    }
    const Module caller{{module.config.left->parent, module.config.right->parent},
                        {module.prefixes.begin(), module.prefixes.end() - 1}};
    return ofExpression(caller, argument, each(module.config, &ConfigModule::forEach));
}

Inputs InputTracer::ofModuleOutput(Module module, const AddressStep& call, std::string_view output) {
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

Inputs InputTracer::ofResource(const std::string& address, std::string_view attribute) {
    std::set<std::string_view> instances{address};
    for (const Side side : bothSides) {
        for (const ResourceChange* instance : m_plans[side]->changes().instancesOf(address)) {
            instances.insert(instance->address);
        }
    }
    // A reference to all instances does not say which one it takes.
    Inputs inputs;
    std::optional<bool> definite;
    const KnownPlace known = KnownPlace::ofResource(parseAddress(address).value_or(Address()).type);
    for (const std::string_view instance : instances) {
        const auto values = perSide([&](Side side) {
            const PlanValue all = valuesAt(side, instance);
            return attribute.empty() ? all : all.member(attribute);
        });
        inputs.isUnknown = inputs.isUnknown || values.right.holdsUnknown();
        if (attribute.empty() ? differsAsInput(values, known) : !sameValue(values.left, values.right)) {
            definite = definite.value_or(false) || !mayBeEqual(values.left, values.right);
        }
    }
    inputs.isUnknown = inputs.isUnknown || (instances.size() == 1 && !valuesAt(Side::Right, address).exists());
    if (definite) {
        inputs.changed.push_back({Cause::Kind::Upstream, address, *definite});
    }
    return inputs;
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
