#include "core/secrets/secret_collector.h"

#include "core/plan/config_value.h"
#include "core/secrets/credential_blocks.h"
#include "core/secrets/credential_search.h"
#include "core/secrets/source_text.h"
#include "core/text/embedded.h"

#include <algorithm>
#include <utility>

namespace plandiff {
namespace {

using Kind = Scope::Kind;

class CredentialFinder {
public:
    explicit CredentialFinder(CollectedSecrets& found) : m_found(found) {}

    void visit(json::Value value, const Naming& naming, Nesting nesting = {}) {
        if (!value.isContainer()) {
            visitScalar(value, naming, nesting);
            return;
        }
        for (const SecretNames::FlatPair& pair : m_flatPairs) {
            if (value.isArray() && value.size() > 1 && value.at(0)[pair.value].exists()) {
                visitSplitPairs(value, pair, nesting);
            }
        }
        if (value.isArray() && value.at(0).isString()) {
            visitCommand(value, nesting);
        }
        json::Value previous;
        for (const json::Value child : value) {
            if (child.size() > 0 || !child.text().empty()) {
                visit(child, value.isObject() ? naming.member(child.key(), value) : naming.element(previous), nesting);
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
            visit(child, written.isObject() ? naming.member(key, written.raw()) : naming);
        }
    }

private:
    /// A container's command is a list of words, and only together do they tell a password: `redis-cli -a …`.
    void visitCommand(json::Value words, Nesting nesting) {
        if (std::ranges::none_of(words, [](json::Value word) { return word.text().starts_with('-'); })) {
            return;
        }
        std::string line;
        for (const json::Value word : words) {
            line.append(word.text()).push_back(' ');
        }
        const std::vector<Span> spans = merged(findCredentials(line, KnownBy::Context));
        auto span = spans.begin();
        std::size_t end = 0;
        for (const json::Value word : words) {
            const std::size_t begin = std::exchange(end, end + word.text().size() + 1);
            span = std::find_if(span, spans.end(), [&](const Span& own) { return own.begin >= begin; });
            if (span != spans.end() && span->begin < end && findCredentials(word.text()).empty()) {
                ++m_count;
                m_found.add(word, {.certainty = Certainty::Certain}, nesting);
            }
        }
    }

    /// Helm's `set` takes one element for `env[0].name`, and another for `env[0].value`.
    void visitSplitPairs(json::Value list, const SecretNames::FlatPair& pair, Nesting nesting) {
        std::unordered_map<std::string_view, json::Value> values;
        for (const json::Value element : list) {
            if (const std::string_view path = element[pair.name].text(); contains(path, ".")) {
                values.emplace(path, element[pair.value]);
            }
        }
        for (const auto& [path, value] : values) {
            if (const auto name = values.find(flatNamingKey(path, pair)); name != values.end()) {
                visit(value, Naming().member(name->second.text()), nesting);
            }
        }
    }

    void visitScalar(json::Value scalar, const Naming& naming, Nesting nesting) {
        const std::string_view text = scalar.text();
        if (naming.hides(text)) {
            ++m_count;
            // It most likely names a field, and hiding it everywhere would blank many of the plan's names.
            if (naming.isInherited() && isOneOf(lowerCased(text), {"password", "secret", "token", "x-api-key"}) &&
                !scalar.key().empty()) {
                m_found.texts.push_back(
                    {m_found.copies.emplace_back(text), Certainty::Certain, false, hashText(scalar.key())});
                return;
            }
            // A Kubernetes Secret holds hosts and ports beside its credentials, which their own keys tell.
            const bool isCertain = !naming.isOfSecretData() || Naming().member(scalar.key()).hides(text);
            m_found.add(scalar, {.key = scalar.key(), .certainty = isCertain ? Certainty::Certain : Certainty::Leaf},
                        nesting);
        } else if (mayHoldMore(text) && (nesting.layers > 0 || m_searched.insert(text).second)) {
            const std::size_t countBefore = m_count;
            if (const Embedded embedded = takeApart(text, nesting); embedded.document) {
                visit(embedded.root(), {}, embedded.nesting);
            } else {
                addInline(text);
                const Embedded loose = readLoosely(text, nesting);
                visit(loose.root(), {}, loose.nesting);
            }
            if (m_count > countBefore) {
                m_found.holders.push_back(nesting.layers == 0 ? text
                                                              : std::string_view(m_found.copies.emplace_back(text)));
            }
        }
    }

    /// Rules out the lower-case ids, names and ARNs that most of a plan is.
    static bool mayHoldMore(std::string_view text) {
        constexpr std::size_t shortest = 12; // {"pwd":"ab"}
        static constexpr ByteSet telling(
            [](char c) { return isUpper(c) || c == '"' || c == ' ' || c == '=' || c == '@' || c == '<'; });
        return text.size() >= shortest && std::ranges::any_of(text, [](char c) { return telling.contains(c); });
    }

    void addInline(std::string_view text) {
        for (const Span& span : findCredentials(text, KnownBy::Context)) {
            ++m_count;
            m_found.addFromText(textAt(text, span));
        }
    }

    CollectedSecrets& m_found;
    std::size_t m_count = 0; ///< of the credentials met, with repeats
    const std::vector<SecretNames::FlatPair>& m_flatPairs = secretNames().flatPairs();
    std::unordered_set<std::string_view> m_searched;
};

void collect(json::Value value, const Secrecy& secrecy, SecretSite site, CollectedSecrets& found) {
    if (secrecy.isUnmarkable() && !secrecy.naming().mayHide()) {
        return;
    }
    if (!value.text().empty() && (secrecy.concealmentOf(PlanValue(value)) || secrecy.naming().hides(value.text()))) {
        found.add(value, site);
    }
    site.certainty = secrecy.isMarked() ? Certainty::Leaf : site.certainty;
    std::size_t index = 0;
    for (const json::Value child : value) {
        if (value.isObject() && secrecy.hidesKey(child.key())) {
            found.keys.push_back(child.key());
        }
        if (const bool isEmpty = child.size() == 0 && child.text().empty(); !isEmpty && value.isArray()) {
            collect(child, secrecy.element({&index, 1}), site, found);
        } else if (!isEmpty) {
            const Secrecy inner = secrecy.member(child.key());
            collect(child, inner, inner.isUnmarkable() && !inner.naming().mayHide() ? site : site.member(child.key()),
                    found);
        }
        ++index;
    }
}

void collectFromProvider(const ConfigValue& written, const Secrecy& secrecy, CollectedSecrets& found) {
    if (!written.isBlock()) {
        collect(written.isOpaque() ? json::Value() : written.raw(), secrecy,
                {.certainty = secrecy.isMarked() ? Certainty::Marked : Certainty::Leaf}, found);
        return;
    }
    for (const auto& [key, child] : written.children()) {
        const Secrecy inner = written.isObject() ? secrecy.member(key) : secrecy.element({});
        // A user such as `postgres` is hidden where it stands. Elsewhere the word is an image, a folder or a type.
        const bool isPlainUser = isOneOf(lastWordOf(key), {"user", "username"}) && child.raw().isString() &&
                                 std::ranges::all_of(child.raw().text(), isLower);
        if (!isPlainUser || inner.isMarked()) {
            collectFromProvider(child, inner, found);
        }
    }
}

} // namespace

void collectCredentials(const SearchedPlan& searched, const std::vector<ResourceCopy>& copies,
                        CollectedSecrets& found) {
    const Plan& plan = *searched.plan;
    CredentialFinder finder(found);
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
    for (const auto& [name, value] : searched.flow.named) {
        finder.visit(value, Naming().member(name));
    }
    for (const Symbol& symbol : plan.references().symbols()) {
        for (const SourceItem* item : symbol.sources) {
            for (const std::string& literal : credentialsWrittenIn(*item).literals) {
                found.addFromText(literal);
            }
        }
    }
}

void collectMarked(const SearchedPlan& searched, const MarkIndex& marks, const Schema* schema,
                   CollectedSecrets& found) {
    const Plan& plan = *searched.plan;
    const SecretSite anywhere{KnownPlace::ofAnyValue()};
    const auto secrecyOf = [&](Kind kind, const std::string& name) {
        return Secrecy({kind, name}, marks.find(kind, name));
    };
    for (const ResourceCopy& copy : searched.copies) {
        if (const Marks* own = marks.find(Kind::Resource, copy.address)) {
            const SchemaType type = schemaTypeOf(copy.entry, schema);
            collect(copy.values, Secrecy(*own, type.shape() == SchemaType::Shape::Unknown ? own->schema : type),
                    {KnownPlace::ofResource(copy.entry["type"].text())}, found);
        }
    }
    for (const std::string_view name : plan.variableNames()) {
        collect(plan.variable(name), secrecyOf(Kind::Variable, std::string(name)), anywhere, found);
    }
    for (const OutputCopy& output : outputCopies(plan)) {
        collect(output.value, secrecyOf(Kind::Output, std::string(output.name)), anywhere, found);
    }
    for (const ProviderConfig& provider : plan.configuration().providerConfigs()) {
        collectFromProvider(ConfigValue::arguments({nullptr, provider.raw}),
                            secrecyOf(Kind::Provider, std::string(provider.key())), found);
    }
    for (const ConfigModule& module : plan.configuration().modules()) {
        for (const Declaration& variable : module.variables()) {
            const Secrecy secrecy = secrecyOf(Kind::Variable, concat(module.prefix, variable.name()));
            collect(variable.defaultValue(), secrecy, anywhere, found);
            collect(constantOf(module.arguments()[variable.name()]), secrecy, anywhere, found);
        }
        for (const Declaration& output : module.outputs()) {
            collect(constantOf(output.expression()), secrecyOf(Kind::Output, concat(module.prefix, output.name())),
                    anywhere, found);
        }
    }
    const Marks whole{.whole = true};
    for (const json::Value value : searched.flow.values) {
        collect(value, Secrecy({Kind::Variable}, &whole), anywhere, found);
    }
}

} // namespace plandiff
