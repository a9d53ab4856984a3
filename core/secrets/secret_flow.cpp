#include "core/secrets/secret_flow.h"

#include "core/base/text.h"
#include "core/json/parser.h"
#include "core/plan/reference_resolver.h"
#include "core/secrets/credential_names.h"
#include "core/secrets/source_text.h"

#include <set>

namespace plandiff {
namespace {

using SymbolKind = Symbol::Kind;

/// Of a symbol's value, each member of one name at any depth, since `merge` and computed keys leave the path unknown.
/// With no name it is the whole value.
using Part = std::pair<const Symbol*, std::string>;

constexpr std::string_view anyMember = "*";

std::string stillSought(const std::string& member, json::Value parent, json::Value child) {
    return parent.isObject() && (member == anyMember || member == child.key()) ? "" : member;
}

/// `local.a["b"][var.k].c` with no computed key, since `c` is sought at any depth. Empty if it is more than a
/// reference.
Traversal chainOf(std::string_view text) {
    Traversal chain;
    for (const HclToken& token : lexHcl(trimmed(text))) {
        if (token.depth == 0 && token.kind == HclToken::Kind::Sign && !isOneOf(token.text, {".", "[", "]", "*"})) {
            return {};
        }
        if (token.depth == 0 && token.kind == HclToken::Kind::Name) {
            chain.steps.push_back({Traversal::Step::Kind::Name, token.text});
        } else if (token.depth == 2 && token.kind == HclToken::Kind::Text) {
            chain.steps.push_back({Traversal::Step::Kind::TextKey, token.text});
        }
    }
    return chain;
}

bool givesValue(const Symbol& symbol) {
    return symbol.kind == SymbolKind::Variable || symbol.kind == SymbolKind::Local ||
           symbol.kind == SymbolKind::Output || symbol.kind == SymbolKind::Repetition ||
           (symbol.kind == SymbolKind::Argument && symbol.owner->kind == SymbolKind::Call);
}

class SecretFollower {
public:
    SecretFollower(const Plan& plan, const Schema* schema) : m_plan(plan), m_schema(schema) {}

    SecretFlow follow() {
        for (const Symbol& symbol : m_plan.references().symbols()) {
            if (isSecretPlace(symbol)) {
                m_pending.emplace_back(&symbol, "");
            }
            for (const SourceItem* item : symbol.sources) {
                read(symbol, *item);
            }
        }
        addWriteOnlyBySchema();
        for (std::set<Part> seen; !m_pending.empty();) {
            const Part part = std::move(m_pending.back());
            m_pending.pop_back();
            if (seen.insert(part).second) {
                addDefinitions(*part.first, part.second);
            }
        }
        return std::move(m_flow);
    }

private:
    bool isSecretPlace(const Symbol& symbol) const {
        if (symbol.kind != SymbolKind::Argument) {
            // The JSON has the value of a secret output, which says more than its references.
            return isDeclaredSecret(symbol) && (symbol.kind == SymbolKind::Variable || !symbol.sources.empty());
        }
        if (symbol.owner->kind != SymbolKind::Provider) {
            return symbol.owner->kind == SymbolKind::Resource && symbol.name.ends_with("_wo");
        }
        return isCredentialName(symbol.name) ||
               (m_schema != nullptr &&
                m_schema->providerBlock(ProviderConfig{symbol.owner->raw}.fullName()).member(symbol.name).isSecret());
    }

    // A write-only argument is null in the plan, so no marked value would give its variable away.
    void addWriteOnlyBySchema() {
        for (const Block& block : m_plan.blocks()) {
            const ResourceChange* first = m_schema == nullptr || block.instances.empty() ? nullptr : block.instances[0];
            const Symbol* resource = first != nullptr ? m_plan.references().resource(first->address) : nullptr;
            for (const Symbol* argument :
                 resource != nullptr ? std::span(resource->parts) : std::span<Symbol* const>()) {
                if (first->change.after().member(argument->name).value().isNull() &&
                    schemaTypeOf(first->raw, m_schema).member(argument->name).isSecret()) {
                    m_pending.emplace_back(argument, "");
                }
            }
        }
    }

    void read(const Symbol& symbol, const SourceItem& item) {
        if (givesValue(symbol) && !item.constant.empty()) {
            m_flow.named.push_back({symbol.name, parse(item.constant)});
        }
        for (const WrittenValue& argument : argumentsOfSensitive(item)) {
            addWritten(symbol, argument, "");
        }
    }

    json::Value parse(std::string_view text) {
        auto [known, isNew] = m_parsed.try_emplace(std::string(text));
        if (const std::shared_ptr document = isNew ? json::parseEmbedded(concat("[", text, "]")) : nullptr) {
            known->second = m_flow.owners.emplace_back(document)->root().at(0);
        }
        return known->second;
    }

    void addDefinitions(const Symbol& symbol, const std::string& member) {
        for (const SourceItem* item : symbol.sources) {
            addWritten(symbol, {item->constant, item->passedOn}, member);
        }
        if (symbol.kind == SymbolKind::Variable) {
            addVariable(symbol, member);
            return;
        }
        // A variable's own scope says whether the argument that is passed to it is secret.
        const bool isOwnScope = member.empty() && symbol.kind == SymbolKind::Argument;
        addConstants(isOwnScope ? json::Value() : constantOf(symbol.expression()), member);
        // The JSON leaves out the expression around a reference, so only one that stands alone is taken for the value.
        const std::vector<Reference> inputs = m_plan.references().referencesIn(symbol, symbol.expression());
        for (const Reference& input : inputs) {
            if (inputs.size() == 1 || input.target->kind == SymbolKind::Repetition) {
                const bool saysLessThanTheFiles = !symbol.sources.empty() && !(member.empty() && input.path.empty());
                addReference(saysLessThanTheFiles ? Reference() : input, member);
            }
        }
    }

    void addVariable(const Symbol& variable, const std::string& member) {
        const SymbolModule& module = *variable.module;
        if (member.empty()) {
            m_flow.variables.push_back(&variable);
        } else {
            addConstants(Declaration{variable.raw}.defaultValue(), member);
            addConstants(module.call == nullptr ? m_plan.variable(variable.name) : json::Value(), member);
        }
        for (const Reference& argument : variable.inputs) {
            m_pending.emplace_back(argument.target, member);
        }
    }

    void addWritten(const Symbol& user, const WrittenValue& written, const std::string& member) {
        addConstants(parse(written.constant), member);
        addPassedOn(user, parse(written.passedOn), member);
    }

    void addConstants(json::Value value, const std::string& member) {
        if (member.empty()) {
            m_flow.values.push_back(value);
            return;
        }
        for (const json::Value child : value) {
            addConstants(child, stillSought(member, value, child));
        }
    }

    void addPassedOn(const Symbol& user, json::Value value, const std::string& member) {
        if (const std::string_view text = value.text(); text.starts_with("${") && text.ends_with('}')) {
            addReference(referenceIn(user, text.substr(2, text.size() - 3)), member);
        }
        for (const json::Value child : value) {
            addPassedOn(user, child, stillSought(member, value, child));
        }
    }

    void addReference(Reference reference, const std::string& sought) {
        if (reference.target == nullptr || !givesValue(*reference.target)) {
            return;
        }
        std::string taken;
        if (reference.target->kind == SymbolKind::Repetition) {
            if (reference.path.empty() || reference.path.front() != PathStep("value")) {
                return;
            }
            reference.path.front() = std::string(anyMember);
        }
        for (const PathStep& step : reference.path) {
            taken = std::holds_alternative<std::string>(step) ? std::get<std::string>(step) : taken;
        }
        m_pending.emplace_back(reference.target,
                               sought.empty() || (sought == anyMember && !taken.empty()) ? taken : sought);
    }

    const Plan& m_plan;
    const Schema* m_schema;
    SecretFlow m_flow;
    std::vector<Part> m_pending;
    std::unordered_map<std::string, json::Value> m_parsed;
};

} // namespace

SecretFlow followSecrets(const Plan& plan, const Schema* schema) {
    return SecretFollower(plan, schema).follow();
}

bool isDeclaredSecret(const Symbol& symbol) {
    const auto isOn = [&](std::string_view flag) {
        const Symbol* setting = symbol.part(flag);
        return setting != nullptr && std::ranges::any_of(setting->sources, [](const SourceItem* item) {
                   return isOneOf(item->constant, {"true", "\"true\""});
               });
    };
    return (symbol.kind == SymbolKind::Variable || symbol.kind == SymbolKind::Output) &&
           (Declaration{symbol.raw}.isSecret() || isOn("sensitive") || isOn("ephemeral"));
}

Reference referenceIn(const Symbol& user, std::string_view text) {
    return resolveTraversal(
        chainOf(text), user,
        [](const SymbolModule& module, SymbolKind kind, std::string_view name) { return module.find(kind, name); });
}

} // namespace plandiff
