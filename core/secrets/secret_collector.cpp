#include "core/secrets/secret_collector.h"

#include "core/json/parser.h"
#include "core/plan/config_value.h"
#include "core/secrets/credential_names.h"
#include "core/secrets/secret_text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace plandiff {
namespace {

using Kind = Scope::Kind;

/// The `value` of a `{name, value}` pair whose name is a credential's.
template <typename Member>
bool isCredentialPair(std::string_view key, const Member& member) {
    return (key == "value" || key == "Value") &&
           std::ranges::any_of(std::array{"name", "Name", "key", "Key"},
                               [&](const char* name) { return isCredentialName(member(name).text()); });
}

class CredentialFinder {
public:
    void visit(json::Value value, bool secret) {
        if (!value.isContainer()) {
            visitScalar(value, secret);
            return;
        }
        const bool isObject = value.isObject();
        for (const json::Value child : value) {
            if (child.kind() < json::Kind::Number || (child.isContainer() && child.size() == 0)) {
                continue;
            }
            const bool named = isObject && (isCredential(child.key()) ||
                                            isCredentialPair(child.key(), [&](const char* key) { return value[key]; }));
            visit(child, named || (secret && !(isObject && isLabelName(child.key()))));
        }
    }

    void visit(const ConfigValue& written, bool secret) {
        if (!written.isBlock()) {
            visit(written.isOpaque() ? json::Value() : written.raw(), secret);
            return;
        }
        for (const auto& [key, child] : written.children()) {
            const bool named = isCredential(key) ||
                               isCredentialPair(key, [&](const char* name) { return written.member(name).raw(); });
            visit(child, named || (secret && !isLabelName(key)));
        }
    }

    CollectedSecrets found;

private:
    /// A plan repeats a few hundred keys a million times.
    bool isCredential(std::string_view key) {
        if (m_inString) {
            return isCredentialName(key);
        }
        const auto [answer, isNew] = m_answers.try_emplace(key);
        if (isNew) {
            answer->second = isCredentialName(key);
        }
        return answer->second;
    }

    void visitScalar(json::Value scalar, bool secret) {
        const std::string_view text = scalar.text();
        if (secret && m_inString) {
            if (scalar.isString() || text.size() >= SecretText::shortestNumber) {
                found.decoded.emplace_back(text);
            }
        } else if (secret) {
            found.scalars.push_back(scalar);
        } else if (!m_inString && !text.empty() &&
                   (text.front() == '{' || text.front() == '[' || isSpace(text.front())) &&
                   m_searched.insert(text).second) {
            if (const std::unique_ptr<json::Document> document = json::parseEmbedded(text)) {
                m_inString = true;
                visit(document->root(), false);
                m_inString = false;
            }
        }
    }

    bool m_inString = false;
    std::unordered_set<std::string_view> m_searched;
    std::unordered_map<std::string_view, bool> m_answers;
};

void collect(json::Value value, const Secrecy& secrecy, CollectedSecrets& found) {
    if (secrecy.isUnmarkable() && !secrecy.hidesScalars()) {
        return;
    }
    if (!value.text().empty() && (secrecy.isMarked() || secrecy.hidesScalars())) {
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

CollectedSecrets collectCredentials(const Plan& plan, const std::vector<ResourceCopy>& copies) {
    CredentialFinder finder;
    // Most values stand in a plan four times over, byte for byte.
    std::unordered_map<std::string_view, std::string_view> seen;
    seen.reserve(plan.changes().size());
    for (const ResourceCopy& copy : copies) {
        std::string_view& last = seen[copy.address];
        const std::string_view source = copy.values.source();
        if (const std::string_view previous = std::exchange(last, source);
            previous.data() != source.data() && previous != source) {
            finder.visit(copy.values, false);
        }
    }
    for (const Block& block : plan.blocks()) {
        finder.visit(ConfigValue::arguments(block.config), false);
        finder.visit(ConfigValue::expression(block.config.forEach()), false);
        for (const json::Value arguments : block.config.provisioners()) {
            finder.visit(ConfigValue::expression(arguments), false);
        }
    }
    for (const ConfigModule& module : plan.configuration().modules()) {
        finder.visit(ConfigValue::expression(module.arguments()), false);
        finder.visit(ConfigValue::expression(module.forEach()), false);
        for (const Declaration& variable : module.variables()) {
            finder.visit(variable.defaultValue(), isCredentialName(variable.name()));
        }
        for (const Declaration& output : module.outputs()) {
            finder.visit(constantOf(output.expression()), isCredentialName(output.name()));
        }
    }
    for (const std::string_view name : plan.variableNames()) {
        finder.visit(plan.variable(name), isCredentialName(name));
    }
    for (const OutputCopy& output : outputCopies(plan)) {
        finder.visit(output.value, isCredentialName(output.name));
    }
    for (const json::Value section : otherSections(plan)) {
        finder.visit(section, isCredentialName(section.key()));
    }
    return std::move(finder.found);
}

CollectedSecrets collectMarked(const Plan& plan, const std::vector<ResourceCopy>& copies, const MarkIndex& marks,
                               const Schema* schema) {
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
    return found;
}

} // namespace plandiff
