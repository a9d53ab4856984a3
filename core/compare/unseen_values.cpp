#include "core/compare/unseen_values.h"

#include "core/base/text.h"
#include "core/compare/source_edits.h"
#include "core/fingerprint/edits.h"

#include <algorithm>
#include <unordered_set>

namespace plandiff {
namespace {

/// A managed resource passes nothing on: what an edit does to it shows in its own change, or is unseen there already.
bool passesValuesOn(const Symbol& symbol) {
    if (symbol.kind == Symbol::Kind::Resource) {
        return symbol.isDataSource() || symbol.name.starts_with("ephemeral.");
    }
    return symbol.kind != Symbol::Kind::DependsOn &&
           (symbol.kind != Symbol::Kind::Setting ||
            isOneOf(symbol.name, {"provider", "providers", "lifecycle.enabled"}) ||
            symbol.block().name.starts_with("action."));
}

std::vector<const Symbol*> valuesDecidedBy(std::span<const Symbol* const> from) {
    return downstreamOf(from, passesValuesOn);
}

template <typename Test>
bool holdsPiece(const Symbol& symbol, const Test& test) {
    return std::ranges::any_of(symbol.sources, [&](const SourceItem* item) {
        return std::ranges::any_of(item->lines,
                                   [&](const SourceLine& line) { return std::ranges::any_of(line.pieces, test); });
    });
}

/// Providers end the name of each write-only argument in `_wo`, and a plan holds null in its place.
bool holdsWriteOnlyArgument(const Symbol& argument) {
    return holdsPiece(argument, [](const SourceLine::Piece& piece) {
        return piece.kind == HclToken::Kind::Name && piece.text.ends_with("_wo");
    });
}

/// As OpenTofu's `provider = aws.by_region[each.key]` does. A plan records the provider's block, but not that key.
bool choosesProviderInstance(const Symbol& symbol) {
    return symbol.kind == Symbol::Kind::Setting && isOneOf(symbol.name, {"provider", "providers"}) &&
           holdsPiece(symbol, [](const SourceLine::Piece& piece) { return contains(piece.text, "["); });
}

/// What some plans act on, by the addresses of blocks.
class Acting {
public:
    void add(const Plan& plan) {
        for (const ResourceChange& entry : plan.changes()) {
            add(plan, entry);
        }
        for (const ResourceChange& entry : plan.deferred()) {
            add(plan, entry);
        }
        for (const Change& output : plannedOutputs(plan)) {
            if (output.after().holdsUnknown()) {
                m_unknownOutputs.insert(output.raw().key());
            }
        }
        for (const Invocation& invocation : plan.invocations()) {
            m_actions.insert(withoutKeys(invocation.address()));
        }
        for (const auto& [source, version] : plan.saved() != nullptr ? plan.saved()->providerVersions : TextByName()) {
            m_providerTypes.insert(source.substr(source.rfind('/') + 1));
        }
    }

    bool makesOrDestroys(const Symbol& resource) const {
        const auto found = m_blocks.find(resource.address());
        return found != m_blocks.end() && found->second.makesOrDestroys;
    }

    bool leavesUnseen(const Symbol& symbol) const {
        if (symbol.kind == Symbol::Kind::Provider) {
            return usesProvider(symbol);
        }
        if (symbol.block().kind == Symbol::Kind::Other) {
            // A `removed` block holds the provisioners of what it destroys.
            return symbol.block().name == "removed" ? m_destroys && isOneOf(symbol.name, {"provisioner", "connection"})
                                                    : m_actions.contains(symbol.address());
        }
        if (symbol.kind == Symbol::Kind::Output) {
            return symbol.module->parent == nullptr && m_unknownOutputs.contains(symbol.name);
        }
        // It orders the apply. A resource's own `depends_on` is in the JSON, with its block.
        const bool ordersModule = symbol.kind == Symbol::Kind::DependsOn && symbol.block().kind == Symbol::Kind::Call;
        if (ordersModule || choosesProviderInstance(symbol)) {
            return m_blocks.contains(symbol.address()) || actsWithin(symbol.address() + ".");
        }
        const auto found =
            symbol.block().kind == Symbol::Kind::Resource ? m_blocks.find(symbol.address()) : m_blocks.end();
        if (found == m_blocks.end() || symbol.kind != Symbol::Kind::Argument) {
            return found != m_blocks.end() && symbol.kind == Symbol::Kind::Provisioner;
        }
        return found->second.isAllUnknown || found->second.unknown.contains(symbol.name) ||
               holdsWriteOnlyArgument(symbol);
    }

private:
    struct ActingBlock {
        std::set<std::string_view> unknown;
        bool isAllUnknown = false;
        bool makesOrDestroys = false;
    };

    bool actsWithin(const std::string& modulePrefix) const {
        const auto first = m_blocks.lower_bound(modulePrefix);
        return first != m_blocks.end() && first->first.starts_with(modulePrefix);
    }

    static std::string withoutKeys(std::string_view address) {
        std::vector<std::string> names;
        for (const AddressStep& step : tokenise(address).value_or(std::vector<AddressStep>())) {
            names.emplace_back(step.name);
        }
        return join(names, ".");
    }

    void add(const Plan& plan, const ResourceChange& entry) {
        if (entry.change.action() == Action::NoOp) {
            return;
        }
        ActingBlock& block = m_blocks[blockAddressOf(entry.address)];
        const json::Value unknown = entry.change.after().unknownMask();
        block.isAllUnknown |= unknown.isTrue();
        for (const json::Value attribute : unknown) {
            if (attribute.holdsTrue()) {
                block.unknown.insert(attribute.key());
            }
        }
        block.makesOrDestroys |= entry.change.does("create") || entry.change.destroys();
        m_destroys |= entry.change.destroys();
        if (plan.saved() != nullptr) {
            const TextByName& configs = plan.saved()->providerConfigs;
            const auto config = configs.find(std::string(entry.address));
            m_providers.insert(config != configs.end() ? config->second : "");
        }
    }

    /// A block names its provider by a local name, and a change by its type. They are nearly always the same.
    bool usesProvider(const Symbol& block) const {
        const std::string_view localName = block.name.substr(0, block.name.find('.'));
        const std::string_view alias = block.name.substr(localName.size());
        return std::ranges::any_of(m_providers, [&](std::string_view config) {
            // As in `module.a.provider["registry.terraform.io/hashicorp/aws"].east`.
            const std::vector<std::string_view> parts = split(config, '"');
            if (parts.size() < 3 || !parts[2].starts_with(']')) {
                return true;
            }
            const std::string_view type = parts[1].substr(parts[1].rfind('/') + 1);
            return parts[0] == concat(block.module->prefix, "provider[") &&
                   parts[2].substr(1, parts[2].find('[') - 1) == alias &&
                   (type == localName || (type != "terraform" && !m_providerTypes.contains(std::string(localName))));
        });
    }

    std::map<std::string, ActingBlock> m_blocks;
    std::set<std::string> m_actions;
    std::set<std::string_view> m_unknownOutputs;
    std::set<std::string> m_providers;
    std::set<std::string> m_providerTypes;
    bool m_destroys = false;
};

Acting actingOf(std::initializer_list<const Plan*> plans) {
    Acting acting;
    for (const Plan* plan : plans) {
        acting.add(*plan);
    }
    return acting;
}

std::vector<const Symbol*> unseenSymbolsOf(const Plan& plan, const Acting& acting) {
    std::vector<const Symbol*> unseen;
    for (const Symbol& symbol : plan.references().symbols()) {
        if (acting.leavesUnseen(symbol)) {
            unseen.push_back(&symbol);
        }
    }
    return unseen;
}

/// The settings that decide the value of `symbol` without being referred to. One that is not written is null.
std::vector<const Symbol*> settingsBehind(const Symbol& symbol) {
    std::vector<const Symbol*> settings;
    if (symbol.kind == Symbol::Kind::Variable) {
        settings = {symbol.part("type"), symbol.part("nullable")}; // a type converts, and fills in defaults
    }
    for (const auto& [target, key, path] : symbol.inputs) {
        // A module from another place has other scripts and templates, even if its .tf files are the same.
        if (const Symbol* own = symbol.module->call; own != nullptr && target->name == "path.module") {
            settings.insert(settings.end(), {own->part("source"), own->part("version")});
        }
        // `keys(module.m)` and `module.m[*].id` depend on which instances there are.
        const Symbol* read = target->kind == Symbol::Kind::Output ? target->module->call : target;
        if (read != nullptr && read->kind == Symbol::Kind::Call && read != &symbol && key.empty()) {
            settings.insert(settings.end(), {read->repetition(), read->part("lifecycle.enabled")});
        }
    }
    return settings;
}

bool usesAnotherProvider(const PlanPair& plans) {
    const TextByName& left = plans.left->saved()->providerConfigs;
    return std::ranges::any_of(plans.right->saved()->providerConfigs, [&](const auto& right) {
        const auto isActedOn = [&](Side side) {
            return std::ranges::any_of(plans[side]->changes().at(right.first), [](const ResourceChange& entry) {
                return entry.change.action() != Action::NoOp;
            });
        };
        const auto other = left.find(right.first);
        return other != left.end() && other->second != right.second && onEitherSide(isActedOn);
    });
}

} // namespace

bool reachesUnseenValue(const PlanPair& plans, const PerSide<std::vector<const Symbol*>>& edited) {
    if (edited.left.empty() && edited.right.empty()) {
        return false;
    }
    const Acting acting = actingOf({plans.left, plans.right});
    return usesAnotherProvider(plans) || onEitherSide([&](Side side) {
               const std::unordered_set<const Symbol*> own(edited[side].begin(), edited[side].end());
               return !plans[side]->references().unreadSources().empty() ||
                      std::ranges::any_of(
                          upstreamOf(unseenSymbolsOf(*plans[side], acting), passesValuesOn, settingsBehind),
                          [&](const Symbol* symbol) { return own.contains(symbol); });
           });
}

std::vector<const Symbol*> sourcesOfUnseenValues(const Plan& plan) {
    return upstreamOf(unseenSymbolsOf(plan, actingOf({&plan})), passesValuesOn, settingsBehind);
}

std::vector<const Symbol*> codeOfUnseenValues(const Plan& plan) {
    const auto isCode = [](const Symbol& symbol) {
        return passesValuesOn(symbol) && symbol.block().kind != Symbol::Kind::Provider;
    };
    std::vector<const Symbol*> code = upstreamOf(unseenSymbolsOf(plan, actingOf({&plan})), isCode, settingsBehind);
    std::erase_if(code, [&](const Symbol* symbol) { return !isCode(*symbol); });
    return code;
}

std::vector<const Symbol*> fileReadersOf(const Plan& plan) {
    std::vector<const Symbol*> readers;
    for (const auto& [key, symbol] : plan.references().root().blocks) {
        if (symbol->kind == Symbol::Kind::Function && (contains(symbol->name, "file") || symbol->name == "provider")) {
            readers.push_back(symbol);
        }
    }
    return readers;
}

UnheldInputs unheldInputsOf(const Plan& plan) {
    if (plan.actionCounts()[Action::NoOp] == plan.changes().size()) {
        return {};
    }
    const ReferenceGraph& graph = plan.references();
    Acting acting;
    acting.add(plan);
    std::set<std::string> runners;
    std::set<std::string> unknown;
    for (const Symbol& symbol : graph.symbols()) {
        if (plan.saved() == nullptr && symbol.kind == Symbol::Kind::Argument && acting.leavesUnseen(symbol)) {
            unknown.insert(symbol.address());
        }
        if (symbol.kind == Symbol::Kind::Provisioner && symbol.name == "provisioner" &&
            acting.makesOrDestroys(symbol)) {
            runners.insert(symbol.address());
        }
    }
    // A JSON plan shows no calls, but a file is nearly always named from the module's folder.
    std::vector<const Symbol*> readers = fileReadersOf(plan);
    std::erase_if(readers, [](const Symbol* function) { return function->name == "provider"; });
    for (const std::string_view folder : {"path.module", "path.root"}) {
        readers.push_back(plan.saved() == nullptr ? graph.root().find(Symbol::Kind::Builtin, folder) : nullptr);
    }
    std::set<std::string> reading;
    for (const Symbol* symbol : valuesDecidedBy(readers)) {
        if (symbol->kind == Symbol::Kind::Argument && acting.leavesUnseen(*symbol)) {
            reading.insert(symbol->address());
        }
    }
    return {{runners.begin(), runners.end()}, {reading.begin(), reading.end()}, {unknown.begin(), unknown.end()}};
}

} // namespace plandiff
