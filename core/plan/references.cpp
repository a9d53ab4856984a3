#include "core/plan/references.h"

#include "core/base/text.h"

#include <algorithm>
#include <unordered_set>

namespace plandiff {
namespace {

std::string_view addressPrefixOf(Symbol::Kind kind) {
    switch (kind) {
    case Symbol::Kind::Variable:
        return "var.";
    case Symbol::Kind::Local:
        return "local.";
    case Symbol::Kind::Output:
        return "output.";
    case Symbol::Kind::Call:
        return "module.";
    case Symbol::Kind::Provider:
        return "provider.";
    default:
        return "";
    }
}

template <typename ForEachNext>
std::vector<const Symbol*> walkSymbols(std::span<const Symbol* const> from, const Passes& passes,
                                       const ForEachNext& forEachNext) {
    std::vector<const Symbol*> reached;
    std::unordered_set<const Symbol*> seen;
    const auto reach = [&](const Symbol* symbol) {
        if (symbol != nullptr && seen.insert(symbol).second) {
            reached.push_back(symbol);
        }
    };
    std::ranges::for_each(from, reach);
    // NOLINTNEXTLINE(modernize-loop-convert): the loop appends to the list
    for (std::size_t i = 0; i < reached.size(); ++i) {
        if (const Symbol& symbol = *reached[i]; !passes || passes(symbol)) {
            forEachNext(symbol, reach);
        }
    }
    return reached;
}

} // namespace

const Symbol* Symbol::part(std::string_view partName) const {
    const auto found = std::ranges::lower_bound(parts, partName, {}, &Symbol::name);
    return found != parts.end() && (*found)->name == partName ? *found : nullptr;
}

const Symbol* Symbol::repetition() const {
    const Symbol* count = part("count");
    const Symbol* found = count != nullptr ? count : part("for_each");
    return found != nullptr && found->kind == Kind::Repetition ? found : nullptr;
}

std::string Symbol::address() const {
    return concat(module->prefix, addressPrefixOf(block().kind), block().name);
}

json::Value Symbol::expression() const {
    if (owner != nullptr) {
        return raw;
    }
    return kind == Kind::Output ? raw["expression"] : json::Value();
}

const Symbol* Symbol::soleInput() const {
    const bool isSole = inputs.size() == 1 && inputs.front().key.empty() && inputs.front().path.empty();
    return isSole ? inputs.front().target : nullptr;
}

const Symbol* SymbolModule::find(Symbol::Kind kind, std::string_view name) const {
    const auto found = blocks.find({kind, name});
    return found != blocks.end() ? found->second : nullptr;
}

const SymbolModule* SymbolModule::child(std::string_view name) const {
    const auto found = children.find(name);
    return found != children.end() ? found->second : nullptr;
}

const Symbol* ReferenceGraph::resource(std::string_view address) const {
    const std::optional<Address> parsed = parseAddress(address);
    return parsed ? resource(*parsed) : nullptr;
}

const Symbol* ReferenceGraph::resource(const Address& address) const {
    const SymbolModule* module = &root();
    for (const AddressStep& step : address.modules) {
        module = module->child(step.name);
        if (module == nullptr) {
            return nullptr;
        }
    }
    const Symbol* found = module->find(Symbol::Kind::Resource, address.resource);
    return found != nullptr && found->isDefined() ? found : nullptr;
}

const SymbolModule* ReferenceGraph::counterpartOf(const SymbolModule& other) const {
    const auto found = m_modulesByPrefix.find(other.prefix);
    return found != m_modulesByPrefix.end() ? found->second : nullptr;
}

const Symbol* ReferenceGraph::counterpartOf(const Symbol& other) const {
    const SymbolModule* module = counterpartOf(*other.module);
    const Symbol* block = module != nullptr ? module->find(other.block().kind, other.block().name) : nullptr;
    return block != nullptr && other.owner != nullptr ? block->part(other.name) : block;
}

std::vector<const Symbol*> upstreamOf(std::span<const Symbol* const> from, const Passes& passes,
                                      const MoreInputs& moreInputs) {
    return walkSymbols(from, passes, [&](const Symbol& symbol, const auto& reach) {
        std::ranges::for_each(symbol.inputs, reach, &Reference::target);
        if (moreInputs) {
            std::ranges::for_each(moreInputs(symbol), reach);
        }
    });
}

std::vector<const Symbol*> downstreamOf(std::span<const Symbol* const> from, const Passes& passes) {
    return walkSymbols(from, passes,
                       [](const Symbol& symbol, const auto& reach) { std::ranges::for_each(symbol.users, reach); });
}

} // namespace plandiff
