#include "core/secrets/secret_collector.h"

#include "core/json/parser.h"
#include "core/plan/config_value.h"
#include "core/secrets/credential_names.h"
#include "core/secrets/inline_credentials.h"
#include "core/secrets/secret_text.h"
#include "core/text/embedded.h"

#include <algorithm>
#include <array>
#include <utility>

namespace plandiff {
namespace {

using Kind = Scope::Kind;

class CredentialFinder {
public:
    void visit(json::Value value, const Naming& naming, Nesting nesting = {}) {
        if (!value.isContainer()) {
            visitScalar(value, naming, nesting);
            return;
        }
        json::Value previous;
        for (const json::Value child : value) {
            if (child.size() > 0 || !child.text().empty()) {
                visit(child,
                      value.isObject() ? naming.member(child.key(), meaningOf(child.key()), value)
                                       : naming.element(previous),
                      nesting);
            }
            previous = child;
        }
    }

    void visit(const ConfigValue& written, const Naming& naming = {}) {
        if (!written.isBlock()) {
            visit(written.isOpaque() ? json::Value() : written.raw(), naming);
            return;
        }
        for (const auto& [key, child] : written.children()) {
            visit(child, written.isObject() ? naming.member(key, meaningOf(key), written.raw()) : naming);
        }
    }

    CollectedSecrets found;

private:
    using Meanings = std::unordered_map<std::string, Naming::Meaning, TextHash, std::equal_to<>>;

    /// A plan repeats a few hundred keys a million times.
    const Naming::Meaning& meaningOf(std::string_view key) {
        const auto byteAt = [&](std::size_t i) { return i < key.size() ? static_cast<unsigned char>(key[i]) : 0U; };
        const std::uint64_t sample = byteAt(0) | (byteAt(key.size() / 2) << 8U) | (byteAt(key.size() - 1) << 16U);
        const Meanings::value_type*& recent = m_recent[mixHash(key.size(), sample) % m_recent.size()];
        if (recent == nullptr || recent->first != key) {
            const auto known = m_meanings.find(key);
            recent = &*(known != m_meanings.end() ? known : m_meanings.emplace(key, key).first);
        }
        return recent->second;
    }

    void visitScalar(json::Value scalar, const Naming& naming, Nesting nesting) {
        const std::string_view text = scalar.text();
        if (naming.hides(text)) {
            if (nesting.layers == 0) {
                found.scalars.push_back(scalar);
            } else if (scalar.isString() || text.size() >= SecretText::shortestNumber) {
                found.decoded.emplace_back(text);
            }
        } else if (mayHoldMore(text) && (nesting.layers > 0 || m_searched.insert(text).second)) {
            if (const Embedded embedded = takeApart(text, nesting); embedded.document) {
                visit(embedded.root(), {}, embedded.nesting);
            } else {
                addInline(text);
            }
        }
    }

    /// Rules out the lower-case ids, names and ARNs that most of a plan is.
    static bool mayHoldMore(std::string_view text) {
        constexpr std::size_t shortest = 12; // {"pwd":"ab"}
        return text.size() >= shortest && std::ranges::any_of(text, [](char c) {
                   return isUpper(c) || c == '"' || c == ' ' || c == '=' || c == '@';
               });
    }

    /// Only what is no plain word is spread, since a word after `token:` is often prose.
    void addInline(std::string_view text) {
        for (const Span& span : findInlineCredentials(text)) {
            const std::string_view credential = text.substr(span.begin, span.end - span.begin);
            if (credential.size() >= SecretText::shortestInside && std::ranges::any_of(credential, isDigit) &&
                !credential.starts_with('/')) {
                found.decoded.emplace_back(credential);
            }
        }
    }

    std::unordered_set<std::string_view> m_searched;
    Meanings m_meanings;
    std::array<const Meanings::value_type*, 1024> m_recent{}; ///< by three bytes, which is quicker than a hash of all
};

void collect(json::Value value, const Secrecy& secrecy, CollectedSecrets& found) {
    if (secrecy.isUnmarkable() && !secrecy.naming().mayHide()) {
        return;
    }
    if (!value.text().empty() && (secrecy.isMarked() || secrecy.naming().hides(value.text()))) {
        found.scalars.push_back(value);
    }
    std::size_t index = 0;
    for (const json::Value child : value) {
        if (value.isObject() && secrecy.hidesKey(child.key())) {
            found.keys.push_back(child.key());
        }
        if (child.size() > 0 || !child.text().empty()) {
            collect(child, value.isObject() ? secrecy.member(child.key()) : secrecy.element({&index, 1}), found);
        }
        ++index;
    }
}

void collect(const ConfigValue& written, const Secrecy& secrecy, CollectedSecrets& found) {
    if (!written.isBlock()) {
        collect(written.isOpaque() ? json::Value() : written.raw(), secrecy, found);
        return;
    }
    for (const auto& [key, child] : written.children()) {
        collect(child, written.isObject() ? secrecy.member(key) : secrecy.element({}), found);
    }
}

/// The parts of a module call's `for_each` that an argument takes through `each.value`.
void collectFromEach(const ConfigModule& module, json::Value argument, const Secrecy& secrecy,
                     CollectedSecrets& found) {
    std::vector<std::string_view> members;
    bool usesValue = false;
    for (const std::string_view reference : longestReferences(argument)) {
        const std::vector<AddressStep> steps = tokenise(reference).value_or(std::vector<AddressStep>());
        if (steps.size() >= 2 && steps[0].name == "each" && steps[1].name == "value") {
            usesValue = true;
            if (steps.size() > 2) {
                members.push_back(steps[2].name);
            }
        }
    }
    for (const json::Value value : usesValue ? constantOf(module.forEach()) : json::Value()) {
        for (const std::string_view member : members) {
            collect(value[member], secrecy, found);
        }
        collect(members.empty() ? value : json::Value(), secrecy, found);
    }
}

} // namespace

CollectedSecrets collectCredentials(const Plan& plan, const std::vector<ResourceCopy>& copies,
                                    const SourceValues& sources) {
    CredentialFinder finder;
    for (const ResourceCopy& copy : copies) {
        finder.visit(copy.values, {});
    }
    for (const Block& block : plan.blocks()) {
        finder.visit(ConfigValue::arguments(block.config));
        finder.visit(ConfigValue::expression(block.config.forEach()));
        for (const json::Value arguments : block.config.provisioners()) {
            finder.visit(ConfigValue::expression(arguments));
        }
    }
    for (const ConfigModule& module : plan.configuration().modules()) {
        finder.visit(ConfigValue::expression(module.arguments()));
        finder.visit(ConfigValue::expression(module.forEach()));
        for (const Declaration& variable : module.variables()) {
            finder.visit(variable.defaultValue(), Naming().member(variable.name()));
        }
        for (const Declaration& output : module.outputs()) {
            finder.visit(constantOf(output.expression()), Naming().member(output.name()));
        }
    }
    for (const std::string_view name : plan.variableNames()) {
        finder.visit(plan.variable(name), Naming().member(name));
    }
    for (const OutputCopy& output : outputCopies(plan)) {
        finder.visit(output.value, Naming().member(output.name));
    }
    for (const json::Value section : otherSections(plan)) {
        finder.visit(section, Naming().member(section.key()));
    }
    for (const auto& [name, value] : sources.named) {
        finder.visit(value, Naming().member(name));
    }
    return std::move(finder.found);
}

CollectedSecrets collectMarked(const Plan& plan, const std::vector<ResourceCopy>& copies, const SourceValues& sources,
                               const MarkIndex& marks, const Schema* schema) {
    CollectedSecrets found;
    const auto secrecyOf = [&](Kind kind, const std::string& name) {
        return Secrecy({kind, name}, marks.find(kind, name));
    };
    for (const ResourceCopy& copy : copies) {
        if (const Marks* own = marks.find(Kind::Resource, copy.address)) {
            const SchemaType type = schemaTypeOf(copy.entry, schema);
            collect(copy.values, Secrecy(*own, type.shape() == SchemaType::Shape::Unknown ? own->schema : type), found);
        }
    }
    for (const std::string_view name : plan.variableNames()) {
        collect(plan.variable(name), secrecyOf(Kind::Variable, std::string(name)), found);
    }
    for (const OutputCopy& output : outputCopies(plan)) {
        collect(output.value, secrecyOf(Kind::Output, std::string(output.name)), found);
    }
    for (const ProviderConfig& provider : plan.configuration().providerConfigs()) {
        collect(ConfigValue::arguments({nullptr, provider.raw}), secrecyOf(Kind::Provider, std::string(provider.key())),
                found);
    }
    for (const ConfigModule& module : plan.configuration().modules()) {
        for (const Declaration& variable : module.variables()) {
            const Secrecy secrecy = secrecyOf(Kind::Variable, concat(module.prefix, variable.name()));
            const json::Value argument = module.arguments()[variable.name()];
            collect(variable.defaultValue(), secrecy, found);
            collect(constantOf(argument), secrecy, found);
            collectFromEach(module, argument, secrecy, found);
        }
        for (const Declaration& output : module.outputs()) {
            collect(constantOf(output.expression()), secrecyOf(Kind::Output, concat(module.prefix, output.name())),
                    found);
        }
    }
    const Marks whole{.whole = true};
    for (const json::Value value : sources.secret) {
        collect(value, Secrecy({Kind::Variable}, &whole), found);
    }
    return found;
}

} // namespace plandiff
