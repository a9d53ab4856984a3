#include "core/causes/influences.h"

#include "core/base/text.h"
#include "core/compare/pairing.h"
#include "core/plan/config_value.h"

#include <algorithm>

namespace plandiff {
namespace {

// These keep the work linear where each of a long line of locals takes in the one before. Nobody reads more.
constexpr std::ptrdiff_t mostInfluencesOfAKind = 24;
constexpr std::size_t mostHidden = 4;
constexpr std::size_t longestTakenPath = 8;

std::string essenceOf(const Symbol* symbol) {
    std::string essence;
    for (const SourceItem* item :
         symbol != nullptr ? std::span(symbol->sources) : std::span<const SourceItem* const>()) {
        essence += item->essence;
    }
    return essence;
}

/// What the JSON says of the value that a symbol is given.
json::Value writtenFor(const Symbol* symbol) {
    if (symbol == nullptr) {
        return {};
    }
    if (symbol->kind == Symbol::Kind::Variable) {
        return Declaration{symbol->raw}.defaultValue();
    }
    const json::Value constant = constantOf(symbol->expression());
    return constant.exists() ? constant : symbol->expression();
}

/// An argument that a call does not pass leaves the variable's default.
json::Value writtenOrDefault(const Symbol& symbol, const Plan& plan) {
    const Symbol* own = plan.references().counterpartOf(symbol);
    if (own == nullptr && symbol.kind == Symbol::Kind::Argument && symbol.owner->kind == Symbol::Kind::Call) {
        const SymbolModule* called = plan.references().counterpartOf(*symbol.module->child(symbol.owner->name));
        own = called != nullptr ? called->find(Symbol::Kind::Variable, symbol.name) : nullptr;
    }
    return writtenFor(own);
}

bool endsTheTrail(const Symbol& symbol) {
    return symbol.kind == Symbol::Kind::Resource;
}

/// `each.key` and `count.index` are the same for one instance in both plans, and `depends_on` gives no value.
bool givesValue(const Reference& reference) {
    if (reference.target->kind == Symbol::Kind::Repetition) {
        return !reference.path.empty() && reference.path.front() == PathStep("value");
    }
    return reference.target->kind != Symbol::Kind::DependsOn;
}

} // namespace

bool Influence::narrowTo(const Path& part) {
    if (inEach || kind == Kind::Resource) {
        // What is taken from a value that was built around a resource need not be a part of that resource.
        Path& taken = inEach ? *inEach : path;
        if ((inEach || path.empty()) && taken.size() + part.size() <= longestTakenPath) {
            taken.insert(taken.end(), part.begin(), part.end());
        }
        return true;
    }
    for (const PathStep& step : part) {
        const Transition inner = Transition{values.left, values.right}.at(step);
        if (!inner.before.exists() && !inner.after.exists()) {
            return true;
        }
        values = {inner.before, inner.after};
        path.push_back(step);
        if (!inner.changes()) {
            return false;
        }
    }
    return true;
}

void Influences::add(Influence influence) {
    const auto isSame = [&](const Influence& known) {
        return known.kind == influence.kind && known.symbol == influence.symbol && known.path == influence.path &&
               known.key == influence.key && known.moduleKeys == influence.moduleKeys &&
               known.inEach == influence.inEach;
    };
    if (std::ranges::count(found, influence.kind, &Influence::kind) < mostInfluencesOfAKind &&
        std::ranges::none_of(found, isSame)) {
        found.push_back(std::move(influence));
    }
}

void Influences::add(const Influences& more) {
    for (const Influence& influence : more.found) {
        add(influence);
    }
    for (const Symbol* symbol : more.hidden) {
        if (hidden.size() < mostHidden && std::ranges::count(hidden, symbol) == 0) {
            hidden.push_back(symbol);
        }
    }
}

bool Influences::hides(Symbol::Kind kind) const {
    return std::ranges::count(hidden, kind, &Symbol::kind) > 0;
}

bool InfluenceTracer::isEdited(const Symbol& symbol) const {
    if (m_contrast.isWithinOnePlan()) {
        return false;
    }
    const PerSide<const Symbol*> both = m_contrast.bothOf(symbol);
    if (const PerSide<std::string> essences = each(both, essenceOf);
        m_contrast.seesSources() && essences != PerSide<std::string>()) {
        return essences.left != essences.right;
    }
    const bool bothShowCode =
        !onEitherSide([&](Side side) { return m_contrast.plans()[side]->references().root().config == nullptr; });
    return bothShowCode && differ(each(both, writtenFor));
}

std::optional<Influence> InfluenceTracer::rootVariable(std::string_view name) const {
    ValuePair values = each(m_contrast.plans(), [&](const Plan* plan) { return plan->variable(name); });
    values.left = m_contrast.isWithinOnePlan() ? json::Value() : values.left;
    // `-var n=3` is recorded as a string, and a default as a number.
    const bool sameText = !scalarText(values.left).empty() && scalarText(values.left) == scalarText(values.right);
    if (!differ(values) || sameText) {
        return std::nullopt;
    }
    return Influence{.kind = Influence::Kind::Variable,
                     .symbol = m_contrast.plans().right->references().root().find(Symbol::Kind::Variable, name),
                     .name = name,
                     .values = {PlanValue(values.left), PlanValue(values.right)}};
}

std::vector<Influence> InfluenceTracer::rootVariables() const {
    std::vector<Influence> variables;
    const ValuePair sections = sectionOf(m_contrast.plans(), "variables");
    for (const std::string_view name : keysOfAny({PlanValue(sections.left), PlanValue(sections.right)})) {
        if (std::optional<Influence> variable = rootVariable(name)) {
            variables.push_back(std::move(*variable));
        }
    }
    return variables;
}

void InfluenceTracer::addVariable(const Symbol& variable, Influences& own) const {
    const PerSide<const Symbol*> both = m_contrast.bothOf(variable);
    const auto edited = [&](std::string_view setting) {
        const auto parts = each(both, [&](const Symbol* one) { return one != nullptr ? one->part(setting) : nullptr; });
        const Symbol* part = parts.right != nullptr ? parts.right : parts.left;
        return part != nullptr && isEdited(*part) ? part : nullptr;
    };
    if (both.left != nullptr && both.right != nullptr) {
        if (edited("sensitive") != nullptr ||
            Declaration{both.left->raw}.isSecret() != Declaration{both.right->raw}.isSecret()) {
            own.add({Influence::Kind::Marking, &variable});
        }
        if (const Symbol* type = edited("type")) {
            own.add({Influence::Kind::Code, type});
        }
    }
    bool isGiven = !variable.inputs.empty();
    if (variable.module->parent == nullptr) {
        isGiven = m_contrast.plans().right->variable(variable.name).exists();
        if (std::optional<Influence> differing = rootVariable(variable.name)) {
            own.add(std::move(*differing));
            return;
        }
    } else if (const Symbol* dropped = both.left != nullptr && !isGiven ? both.left->soleInput() : nullptr) {
        own.add(ownOf(*dropped));
        return;
    }
    if (!isGiven && isEdited(variable)) {
        own.add(
            {.symbol = &variable, .values = each(both, [](const Symbol* one) { return PlanValue(writtenFor(one)); })});
    }
}

Influences InfluenceTracer::ownOf(const Symbol& symbol) const {
    Influences own;
    const bool isUnseenLocal = symbol.kind == Symbol::Kind::Local && !(symbol.isDefined() && m_contrast.seesSources());
    if (isUnseenLocal || symbol.kind == Symbol::Kind::Function || symbol.name == "terraform.workspace") {
        own.hidden.push_back(&symbol);
    } else if (symbol.kind == Symbol::Kind::Variable) {
        addVariable(symbol, own);
    } else if (symbol.kind != Symbol::Kind::Call && isEdited(symbol)) {
        own.add({.symbol = &symbol, .values = each(m_contrast.plans(), [&](const Plan* plan) {
                                        return PlanValue(writtenOrDefault(symbol, *plan));
                                    })});
    } else if (const json::Value constant = constantOf(symbol.expression());
               m_contrast.isWithinOnePlan() && constant.exists()) {
        own.add({.symbol = &symbol, .values = {{}, PlanValue(constant)}});
    }
    return own;
}

void InfluenceTracer::addTaken(const Reference& reference, Influences& into) {
    const Symbol& target = *reference.target;
    if (endsTheTrail(target)) {
        if (!m_contrast.differingInstances(target.address()).empty()) {
            into.add(
                {.kind = Influence::Kind::Resource, .symbol = &target, .path = reference.path, .key = reference.key});
        }
        return;
    }
    const Influences& all = m_known[&target];
    into.add(Influences{.hidden = all.hidden});
    for (Influence influence : all.found) {
        if (target.kind == Symbol::Kind::Repetition) {
            influence.inEach = Path(reference.path.begin() + 1, reference.path.end());
        } else if (!influence.narrowTo(reference.path)) {
            continue;
        }
        if (!reference.key.empty()) {
            const bool isWhole = target.kind == Symbol::Kind::Call;
            influence.moduleKeys.emplace_back(isWhole ? target.module->child(target.name) : target.module,
                                              reference.key);
        }
        influence.local = target.kind == Symbol::Kind::Local ? &target : influence.local;
        into.add(std::move(influence));
    }
}

const Influences& InfluenceTracer::of(const Symbol& symbol) {
    // A symbol is entered in `m_known` when it is first met, which also ends a cycle.
    std::vector<std::pair<const Symbol*, std::size_t>> open;
    if (m_known.try_emplace(&symbol).second) {
        open.emplace_back(&symbol, 0);
    }
    while (!open.empty()) {
        const Symbol& current = *open.back().first;
        if (const std::size_t next = open.back().second++; next < current.inputs.size()) {
            const Reference& input = current.inputs[next];
            if (givesValue(input) && !endsTheTrail(*input.target) && m_known.try_emplace(input.target).second) {
                open.emplace_back(input.target, 0);
            }
            continue;
        }
        Influences all = ownOf(current);
        for (const Reference& input : current.inputs) {
            if (givesValue(input)) {
                addTaken(input, all);
            }
        }
        m_known[&current] = std::move(all);
        open.pop_back();
    }
    return m_known[&symbol];
}

const Influences& InfluenceTracer::of(const Symbol& argument, json::Value expression) {
    const auto [known, isNew] = m_ofExpressions.try_emplace({&argument, expression.id()});
    if (isNew) {
        known->second = of(m_contrast.plans().right->references().referencesIn(argument, expression));
    }
    return known->second;
}

Influences InfluenceTracer::of(std::span<const Reference> references) {
    Influences all;
    for (const Reference& reference : references) {
        if (!givesValue(reference)) {
            continue;
        }
        if (!endsTheTrail(*reference.target)) {
            of(*reference.target);
        }
        addTaken(reference, all);
    }
    return all;
}

} // namespace plandiff
