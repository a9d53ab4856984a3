#include "core/secrets/exposure.h"

#include "core/secrets/secret_flow.h"
#include "core/secrets/source_text.h"

#include <algorithm>

namespace plandiff {
namespace {

/// Its value goes on to other places, and is not shown here.
bool passesOn(const Symbol& symbol) {
    return symbol.kind == Symbol::Kind::Variable || symbol.kind == Symbol::Kind::Local ||
           (symbol.kind == Symbol::Kind::Output && symbol.module->call != nullptr) ||
           symbol.kind == Symbol::Kind::Call ||
           (symbol.kind == Symbol::Kind::Argument && symbol.owner->kind == Symbol::Kind::Call);
}

Exposure exposureAt(const Secrecy& secrecy, const Symbol& argument) {
    if (argument.owner->kind == Symbol::Kind::Provider) {
        return {.unseen = secrecy.naming().mayHide(), .open = !secrecy.naming().mayHide()};
    }
    const bool isHidden = secrecy.isMarked() || secrecy.naming().hides("any") || argument.name.ends_with("_wo");
    return {.hidden = isHidden, .open = !isHidden};
}

/// Calls `visit` with each expression in `written`, which may be nested blocks, and with the secrecy of its place.
template <typename Visit>
void forEachExpressionAt(json::Value written, const Secrecy& secrecy, const Visit& visit) {
    if (!isBlock(written)) {
        visit(written, secrecy);
        return;
    }
    for (const json::Value child : written) {
        forEachExpressionAt(child, written.isObject() ? secrecy.member(child.key(), written) : secrecy.anyElement(),
                            visit);
    }
}

} // namespace

Exposures::Exposures(const Plan& plan, const MarkIndex& marks) : m_graph(plan.references()), m_marks(marks) {
    for (const Symbol& symbol : m_graph.symbols()) {
        addUsesIn(symbol);
    }
    for (bool Exposure::* kind : {&Exposure::hidden, &Exposure::unseen, &Exposure::open}) {
        std::vector<const Symbol*> reached;
        for (const auto& [symbol, exposure] : m_symbols) {
            if (exposure.*kind) {
                reached.push_back(symbol);
            }
        }
        // What is declared secret is hidden wherever it goes on to.
        const auto passes = [&](const Symbol& symbol) {
            return (passesOn(symbol) || symbol.kind == Symbol::Kind::Repetition) &&
                   (kind == &Exposure::hidden || !isDeclaredSecret(symbol));
        };
        Exposure one;
        one.*kind = true;
        for (const Symbol* symbol : upstreamOf(reached, passes)) {
            for (const Reference& input : passes(*symbol) ? std::span(symbol->inputs) : std::span<const Reference>()) {
                add(input, one);
            }
        }
    }
}

Exposure Exposures::at(const Symbol& symbol, std::uint64_t place) const {
    const auto found = m_places.find({&symbol, place});
    return found != m_places.end() ? found->second : Exposure();
}

Exposure Exposures::of(const Symbol& symbol) const {
    const auto found = m_symbols.find(&symbol);
    return found != m_symbols.end() ? found->second : Exposure();
}

void Exposures::add(const Reference& use, Exposure exposure) {
    if (use.target != nullptr) {
        m_places[{use.target, placeOf(use.path)}] |= exposure;
        m_symbols[use.target] |= exposure;
    }
}

void Exposures::addUsesIn(const Symbol& user) {
    if (isDeclaredSecret(user)) {
        add({&user}, {.hidden = true});
    }
    std::unordered_set<const Symbol*> placed;
    const auto place = [&](const Reference& use, Exposure exposure) {
        placed.insert(use.target);
        add(use, exposure);
    };
    for (const SourceItem* item : user.inputs.empty() ? std::span<const SourceItem* const>() : user.sources) {
        for (const std::string& text : credentialsWrittenIn(*item).references) {
            place(referenceIn(user, text), {.hidden = true});
        }
    }
    const bool givesNoValue = user.kind == Symbol::Kind::Setting || user.kind == Symbol::Kind::DependsOn;
    if (passesOn(user) || givesNoValue || (user.owner == nullptr && user.kind != Symbol::Kind::Output)) {
        return;
    }
    Exposure own{.hidden = isDeclaredSecret(user), .unseen = user.name == "connection"};
    own.open = !own.hidden && !own.unseen;
    if (user.kind == Symbol::Kind::Argument && (!user.inputs.empty() || !user.sources.empty())) {
        const Scope scope = user.owner->kind == Symbol::Kind::Provider
                                ? Scope{Scope::Kind::Provider}
                                : Scope{Scope::Kind::ResourceConfig, user.address()};
        const Secrecy secrecy = Secrecy(scope, m_marks.find(scope.kind, scope.name)).member(user.name);
        own = exposureAt(secrecy, user);
        forEachExpressionAt(user.raw, secrecy, [&](json::Value expression, const Secrecy& inner) {
            for (const Reference& use : m_graph.referencesIn(user, expression)) {
                place(use, exposureAt(inner, user));
            }
        });
    }
    for (const json::Value provisioner : user.kind == Symbol::Kind::Provisioner ? user.raw : json::Value()) {
        for (const json::Value argument : provisioner["expressions"]) {
            const bool isUnseen = argument.key() == "environment";
            for (const Reference& use : m_graph.referencesIn(user, argument)) {
                place(use, {.unseen = isUnseen, .open = !isUnseen && !placed.contains(use.target)});
            }
        }
    }
    for (const Reference& use : user.inputs) {
        add(use, placed.contains(use.target) ? Exposure() : own);
    }
    m_symbols[&user] |= own;
}

} // namespace plandiff
