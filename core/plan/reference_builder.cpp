// Builds a ReferenceGraph: first the symbols of the JSON and of the files, and then the references between them.
#include "core/base/text.h"
#include "core/plan/reference_resolver.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace plandiff {

class GraphBuilder {
public:
    explicit GraphBuilder(ReferenceGraph& graph) : m_graph(graph) {
        m_graph.m_modulesByPrefix.emplace("", &m_graph.m_modules.emplace_back());
    }

    void addConfiguration(const Configuration& configuration) {
        std::unordered_map<const ConfigModule*, SymbolModule*> modules;
        for (const ConfigModule& config : configuration.modules()) {
            SymbolModule& module = config.parent == nullptr ? m_graph.m_modules.front()
                                                            : childOf(*modules.at(config.parent), config.call.key());
            modules.emplace(&config, &module);
            module.config = config.body.exists() ? &config : nullptr;
            if (module.call != nullptr) {
                addEntry(editable(*module.call), config.call);
            }
            for (const json::Value variable : config.body["variables"]) {
                blockIn(module, Kind::Variable, variable.key()).raw = variable;
            }
            for (const json::Value output : config.body["outputs"]) {
                addEntry(blockIn(module, Kind::Output, output.key()), output);
            }
            for (const auto& [address, resource] : std::map(config.resources.begin(), config.resources.end())) {
                addEntry(blockIn(module, Kind::Resource, address), resource);
            }
        }
        for (const json::Value provider : configuration.providers()) {
            const std::string_view address = provider["module_address"].text();
            const auto module = m_graph.m_modulesByPrefix.find(concat(address, address.empty() ? "" : "."));
            if (module != m_graph.m_modulesByPrefix.end()) {
                const std::string_view key = provider.key();
                Symbol& block = blockIn(editable(*module->second), Kind::Provider, key.substr(key.rfind(':') + 1));
                addEntry(block, provider);
                m_providers.emplace(key, &block);
            }
        }
    }

    void addFile(const SourceFile& file) {
        SymbolModule* module = &m_graph.m_modules.front();
        for (const std::string_view name :
             file.module.empty() ? std::vector<std::string_view>() : split(file.module, '.')) {
            module = &childOf(*module, name);
        }
        std::vector<const SourceItem*> block;
        for (SourceItem& outlined : outlineOf(file)) {
            const SourceItem& item = m_graph.m_items.emplace_back(std::move(outlined));
            if (item.owner.empty()) {
                m_graph.m_unreadSources.push_back(&item);
                continue;
            }
            if (item.name.empty()) {
                addBlock(*module, std::exchange(block, {}));
            }
            block.push_back(&item);
        }
        addBlock(*module, block);
    }

    void connect() {
        for (Symbol& symbol : m_graph.m_symbols) {
            std::ranges::sort(symbol.parts, {}, &Symbol::name);
        }
        // NOLINTNEXTLINE(modernize-loop-convert): the loop appends what is referred to and not defined
        for (std::size_t i = 0; i < m_graph.m_symbols.size(); ++i) {
            Symbol& symbol = m_graph.m_symbols[i];
            addWrittenInputs(symbol);
            addImpliedInputs(symbol);
            for (const Reference& input : symbol.inputs) {
                if (input.target->users.empty() || input.target->users.back() != &symbol) {
                    editable(*input.target).users.push_back(&symbol);
                }
            }
        }
    }

private:
    using Kind = Symbol::Kind;

    /// The graph owns all that it points to, and hands out only const pointers.
    template <typename Node>
    static Node& editable(const Node& node) {
        return const_cast<Node&>(node); // NOLINT(cppcoreguidelines-pro-type-const-cast)
    }

    Symbol& blockIn(SymbolModule& module, Kind kind, std::string_view name) {
        if (const Symbol* known = module.find(kind, name)) {
            return editable(*known);
        }
        Symbol& block = m_graph.m_symbols.emplace_back(Symbol{kind, m_graph.m_names.emplace_back(name), &module});
        module.blocks.emplace(std::pair(kind, block.name), &block);
        return block;
    }

    SymbolModule& childOf(SymbolModule& parent, std::string_view name) {
        if (const SymbolModule* known = parent.child(name)) {
            return editable(*known);
        }
        const Symbol& call = blockIn(parent, Kind::Call, name);
        SymbolModule& child =
            m_graph.m_modules.emplace_back(SymbolModule{concat(parent.prefix, "module.", name, "."), &parent, &call});
        parent.children.emplace(call.name, &child);
        m_graph.m_modulesByPrefix.emplace(child.prefix, &child);
        return child;
    }

    Symbol& addPart(Symbol& block, Kind kind, std::string_view name, json::Value raw = {}) {
        Symbol& part = m_graph.m_symbols.emplace_back(Symbol{kind, name, block.module, &block, raw});
        block.parts.push_back(&part);
        return part;
    }

    void addEntry(Symbol& block, json::Value entry) {
        block.raw = entry;
        for (const json::Value argument : entry["expressions"]) {
            addPart(block, Kind::Argument, argument.key(), argument);
        }
        for (const auto& [member, name] : {std::pair{"count_expression", "count"},
                                           {"for_each_expression", "for_each"},
                                           {"depends_on", "depends_on"},
                                           {"provisioners", "provisioner"}}) {
            if (const json::Value raw = entry[member]; raw.exists()) {
                addPart(block, kindOfPart(block.kind, name), name, raw);
            }
        }
    }

    static Kind kindOfPart(Kind block, std::string_view name) {
        if (name == "count" || name == "for_each") {
            return Kind::Repetition;
        }
        if (name == "depends_on") {
            return Kind::DependsOn;
        }
        switch (block) {
        case Kind::Resource:
            if (name == "provisioner" || name == "connection") {
                return Kind::Provisioner;
            }
            return name == "provider" || name.starts_with("lifecycle.") ? Kind::Setting : Kind::Argument;
        case Kind::Call:
            return isOneOf(name, {"source", "version", "providers"}) ? Kind::Setting : Kind::Argument;
        case Kind::Provider:
            return isOneOf(name, {"alias", "version"}) ? Kind::Setting : Kind::Argument;
        default:
            return Kind::Setting;
        }
    }

    Symbol& blockOfItems(SymbolModule& module, std::span<const SourceItem* const> items) {
        const std::string_view owner = items.front()->owner;
        const std::string_view type = owner.substr(0, owner.find('.'));
        const std::string_view label = owner.substr(owner.find('.') + 1);
        if (items.front()->isResource || type == "ephemeral") {
            return blockIn(module, Kind::Resource, owner);
        }
        if (type == "var" || type == "output") {
            return blockIn(module, type == "var" ? Kind::Variable : Kind::Output, label);
        }
        if (type == "module") {
            return editable(*childOf(module, label).call);
        }
        if (type != "provider") {
            return blockIn(module, Kind::Other, owner);
        }
        const auto alias = std::ranges::find(items, "alias", &SourceItem::name);
        return blockIn(module, Kind::Provider,
                       concat(label, alias == items.end() ? "" : "." + (*alias)->firstLiteral()));
    }

    /// `items` are a block's first line and its body.
    void addBlock(SymbolModule& module, std::span<const SourceItem* const> items) {
        if (items.empty()) {
            return;
        }
        if (items.front()->owner == "local") {
            for (const SourceItem* item : items.subspan(1)) {
                blockIn(module, Kind::Local, item->name).sources.push_back(item);
            }
            return;
        }
        Symbol& block = blockOfItems(module, items);
        std::unordered_map<std::string_view, const Symbol*> parts{{"", &block}};
        if (block.kind == Kind::Variable || block.kind == Kind::Output) {
            parts.emplace(block.kind == Kind::Variable ? "default" : "value", &block);
        }
        for (const Symbol* part : block.parts) {
            parts.emplace(part->name, part);
        }
        for (const SourceItem* item : items) {
            const Symbol*& part = parts[item->name];
            part = part != nullptr ? part : &addPart(block, kindOfPart(block.kind, item->name), item->name);
            editable(*part).sources.push_back(item);
        }
    }

    std::vector<Reference> inputsInJson(const Symbol& symbol) {
        const FindBlock findOrAdd = [&](const SymbolModule& module, Kind kind, std::string_view name) {
            return &blockIn(editable(module), kind, name);
        };
        if (symbol.kind != Kind::DependsOn && symbol.kind != Kind::Provisioner) {
            return resolveExpression(symbol.expression(), symbol, findOrAdd);
        }
        std::vector<Reference> inputs;
        for (const json::Value element : symbol.raw) {
            if (symbol.kind == Kind::DependsOn) {
                inputs.push_back(resolveTraversal(traversalOf(element.text()), symbol, findOrAdd));
            }
            for (const json::Value argument : element["expressions"]) {
                std::ranges::move(resolveExpression(argument, symbol, findOrAdd), std::back_inserter(inputs));
            }
        }
        return inputs;
    }

    void addWrittenInputs(Symbol& symbol) {
        // In a file, `a.b` may be a member of an iterator as well as a resource.
        const FindBlock find = [&](const SymbolModule& module, Kind kind, std::string_view name) {
            return kind == Kind::Resource ? module.find(kind, name) : &blockIn(editable(module), kind, name);
        };
        std::unordered_set<const Symbol*> inFiles;
        for (const SourceItem* item : symbol.sources) {
            for (const Traversal& traversal : item->name.empty() ? std::vector<Traversal>() : traversalsIn(*item)) {
                symbol.inputs.push_back(resolveTraversal(traversal, symbol, find));
                inFiles.insert(symbol.inputs.back().target);
            }
        }
        // A file says more exactly what is taken: the JSON has `module.m` alone for `module.m[each.key].id`.
        for (Reference& input : inputsInJson(symbol)) {
            const bool isVague = input.target != nullptr && !symbol.sources.empty() &&
                                 (input.target->kind == Kind::Call || input.target->kind == Kind::Function);
            if (!isVague && !inFiles.contains(input.target)) {
                symbol.inputs.push_back(std::move(input));
            }
        }
        std::erase_if(symbol.inputs, [](const Reference& input) { return input.target == nullptr; });
        symbol.inputs.erase(std::ranges::unique(symbol.inputs).begin(), symbol.inputs.end());
    }

    void addImpliedInputs(Symbol& symbol) const {
        const auto add = [&](const Symbol* target) {
            if (target != nullptr) {
                symbol.inputs.push_back({target});
            }
        };
        if (symbol.kind == Kind::Variable && symbol.module->call != nullptr) {
            add(symbol.module->call->part(symbol.name));
        } else if (symbol.kind == Kind::Output) {
            add(symbol.part("depends_on"));
        } else if (symbol.kind == Kind::Resource || symbol.kind == Kind::Provider) {
            std::ranges::for_each(symbol.parts, add);
            add(symbol.kind == Kind::Resource ? providerOf(symbol) : nullptr);
        } else if (symbol.kind == Kind::Call) {
            for (const auto& [key, block] : symbol.module->child(symbol.name)->blocks) {
                add(block->kind == Kind::Output ? block : nullptr);
            }
        }
    }

    /// Where only the files tell, it is the nearest block of the name that the resource gives or its type implies.
    const Symbol* providerOf(const Symbol& resource) const {
        if (const auto known = m_providers.find(resource.raw["provider_config_key"].text());
            known != m_providers.end()) {
            return known->second;
        }
        const std::string_view type = resource.name.substr(resource.isDataSource() ? resource.name.find('.') + 1 : 0);
        std::string name(type.substr(0, type.find_first_of("_.")));
        if (const Symbol* chosen = resource.part("provider"); chosen != nullptr && !chosen->sources.empty()) {
            std::vector<std::string> words;
            for (const SourceLine::Piece& piece : chosen->sources.front()->lines.front().pieces) {
                if (piece.text == "[") {
                    break;
                }
                if (piece.kind == HclToken::Kind::Name && piece.text != "provider") {
                    words.push_back(piece.text);
                }
            }
            name = join(words, ".");
        }
        for (const SymbolModule* module = resource.module; module != nullptr; module = module->parent) {
            if (const Symbol* provider = module->find(Kind::Provider, name)) {
                return provider;
            }
        }
        return nullptr;
    }

    ReferenceGraph& m_graph;
    std::unordered_map<std::string_view, const Symbol*> m_providers; ///< by their keys in the JSON
};

ReferenceGraph::ReferenceGraph(const Configuration& configuration, const SavedFacts* saved) {
    GraphBuilder builder(*this);
    builder.addConfiguration(configuration);
    for (const SourceFile& file : saved != nullptr ? std::span(saved->files) : std::span<const SourceFile>()) {
        builder.addFile(file);
    }
    builder.connect();
}

} // namespace plandiff
