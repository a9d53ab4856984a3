#include "core/compare/unknowns.h"

#include <algorithm>

namespace plandiff {

bool UnknownInputs::isUnknown(const Reference& reference) {
    const Symbol& target = *reference.target;
    if (target.kind != Symbol::Kind::Resource) {
        // The keys of instances are always known.
        const bool isKey =
            target.kind == Symbol::Kind::Repetition && reference.path != Path{"value"} && reference.path.size() < 2;
        return !isKey && m_unknown->contains(&target);
    }
    const auto* name = firstKeyOf(reference.path);
    const auto [answer, isNew] = m_attributes.try_emplace({&target, name != nullptr ? *name : ""}, true);
    if (const auto block = m_blocks.find(&target); isNew && block != m_blocks.end()) {
        answer->second = std::ranges::any_of(block->second->instances, [&](const ResourceChange* instance) {
            return (name != nullptr ? instance->change.after().member(*name) : instance->change.after()).holdsUnknown();
        });
    }
    return answer->second;
}

void UnknownInputs::findAll() {
    const ReferenceGraph& graph = m_plan.references();
    for (const Block& block : m_plan.blocks()) {
        m_blocks.emplace(graph.resource(block.config.address()), &block);
    }
    m_unknown.emplace();
    std::vector<const Symbol*> sources;
    for (const Symbol& symbol : graph.symbols()) {
        const bool isHidden =
            symbol.kind == Symbol::Kind::Function || (symbol.kind == Symbol::Kind::Local && !symbol.isDefined());
        if (isHidden || std::ranges::any_of(symbol.inputs, [&](const Reference& input) { return isUnknown(input); })) {
            sources.push_back(&symbol);
        }
    }
    const std::vector<const Symbol*> reached = downstreamOf(sources, [](const Symbol& symbol) {
        return symbol.kind != Symbol::Kind::Resource && symbol.kind != Symbol::Kind::DependsOn;
    });
    m_unknown->insert(reached.begin(), reached.end());
}

bool UnknownInputs::mayReach(std::string_view address, std::string_view attribute, json::Value expression) {
    if (!m_unknown) {
        findAll();
    }
    const Symbol* block = m_plan.references().resource(address);
    const Symbol* argument = block != nullptr ? block->part(attribute) : nullptr;
    return argument == nullptr || std::ranges::any_of(m_plan.references().referencesIn(*argument, expression),
                                                      [&](const Reference& reference) { return isUnknown(reference); });
}

} // namespace plandiff
