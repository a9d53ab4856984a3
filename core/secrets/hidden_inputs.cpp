#include "core/secrets/hidden_inputs.h"

#include "core/secrets/credential_blocks.h"
#include "core/secrets/masker.h"
#include "core/secrets/public_forms.h"
#include "core/secrets/trail.h"

#include <algorithm>

namespace plandiff {
namespace {

struct InputLeaf {
    HiddenInput leaf;
    Exposure exposure;
    bool knowsAllUses = false; ///< a saved plan has the locals too
};

/// Finds a set of texts in others: a long one anywhere, and a short one as the whole text or a word of it.
class TextFinder {
public:
    void add(std::string_view text) {
        if (m_texts.insert(text).second && text.size() >= NeedleIndex::shortest) {
            m_needles.add(text);
        }
        m_hasWords = m_hasWords || (text.size() >= shortestWord && text.size() < NeedleIndex::shortest);
    }
    void take(std::string_view text) { m_texts.erase(text); }
    bool has(std::string_view text) const { return m_texts.contains(text); }
    bool empty() const { return m_texts.empty(); }

    std::vector<Span> find(std::string_view text) const {
        std::vector<Span> found = m_needles.find(text);
        std::erase_if(found, [&](Span span) { return !has(textAt(text, span)); });
        if (text.size() < NeedleIndex::shortest && has(text)) {
            found.push_back({0, text.size()});
        }
        for (std::size_t at = 0; m_hasWords && at < text.size(); ++at) {
            const std::string_view word(text.begin() + at, std::find_if_not(text.begin() + at, text.end(), isWordByte));
            if (word.size() >= shortestWord && word.size() < NeedleIndex::shortest && has(word)) {
                found.push_back(spanIn(text, word));
            }
            at += word.size();
        }
        return found;
    }

private:
    static constexpr std::size_t shortestWord = 3; // a shorter one is in some text of any plan

    std::unordered_set<std::string_view> m_texts;
    NeedleIndex m_needles;
    bool m_hasWords = false;
};

void addLeaves(json::Value value, const Symbol& variable, const Exposures& exposures, InputLeaf above,
               std::vector<InputLeaf>& inputs) {
    above.exposure |= exposures.at(variable, above.leaf.place);
    if (above.leaf.text = value.text(); !isOneOf(above.leaf.text, {"", "true", "false"})) {
        inputs.push_back(above);
    }
    const std::uint64_t place = above.leaf.place;
    for (const json::Value child : value) {
        above.leaf.place = value.isObject() ? placeOfKey(place, child.key()) : place;
        addLeaves(child, variable, exposures, above, inputs);
    }
}

void addInputs(const InputSearch& search, const Masker& masker, std::vector<InputLeaf>& inputs) {
    const Plan& plan = *search.plan;
    for (const Symbol& symbol : plan.references().symbols()) {
        if (symbol.kind == Symbol::Kind::Variable) {
            const InputLeaf whole{.leaf = {concat(symbol.module->prefix, symbol.name)},
                                  .knowsAllUses = plan.saved() != nullptr};
            const json::Value given =
                symbol.inputs.empty() ? (symbol.module->call == nullptr ? plan.variable(symbol.name) : json::Value())
                                      : constantOf(symbol.inputs.front().target->raw);
            if (!masker.secrecy({Scope::Kind::Variable, whole.leaf.variable}).isMarked()) {
                addLeaves(given, symbol, *search.exposures, whole, inputs);
                addLeaves(Declaration{symbol.raw}.defaultValue(), symbol, *search.exposures, whole, inputs);
            }
        }
        // Strings in the files are hidden unless the report shows them anyway, and numbers are not.
        for (const SourceItem* item : symbol.sources) {
            for (const SourceLine& line : item->lines) {
                for (const auto& [kind, text] : line.pieces) {
                    if (kind == HclToken::Kind::Number && text.size() >= SecretText::shortestNumber) {
                        inputs.push_back({{.text = text}, search.exposures->of(symbol)});
                    }
                }
            }
        }
    }
}

/// The graph does not see through the locals of a JSON plan, but the hidden text holds what went into it.
void noteThoseInHiddenText(std::span<const InputSearch> plans, const Masker& masker, std::vector<InputLeaf>& inputs) {
    TextFinder sought;
    for (const InputLeaf& input : inputs) {
        if (!input.exposure.hidden && input.leaf.text.size() >= SecretText::shortestNumber) {
            sought.add(input.leaf.text);
        }
    }
    if (sought.empty()) {
        return;
    }
    std::unordered_set<std::string_view> found;
    const auto search = [&](std::string_view text) {
        std::ranges::for_each(sought.find(text), [&](Span span) { found.insert(textAt(text, span)); });
    };
    std::ranges::for_each(masker.secretText().wholeTexts(), search);
    for (const InputSearch& plan : plans) {
        std::ranges::for_each(plan.credentialsInText, search);
    }
    for (InputLeaf& input : inputs) {
        input.exposure.hidden = input.exposure.hidden || found.contains(input.leaf.text);
    }
}

/// Where it reaches an open place too and is not seen there, it is a condition or a count, or it was hashed.
bool isSuspect(const InputLeaf& input) {
    const std::string_view text = input.leaf.text;
    const auto [hidden, unseen, open] = input.exposure;
    if (!hidden && !unseen) {
        return false;
    }
    const bool mayBePassword = text.size() >= SecretText::shortestInside &&
                               std::ranges::any_of(text, [](char c) { return isDigit(c) || isUpper(c); });
    return (hidden && !open) || (!hasPublicForm(text) && (!open || mayBePassword));
}

/// Takes from `sought` the texts that `value` shows.
void takeThoseShown(json::Value value, const Scope& scope, const Masker& masker, TextFinder& sought) {
    Trail trail;
    trail.walk(value, [&](json::Value scalar) {
        const std::string_view text = scalar.text();
        const std::vector<Span> found = sought.empty() ? std::vector<Span>() : sought.find(text);
        if (found.empty()) {
            return;
        }
        const Secrecy secrecy = trail.secrecyBelow(masker.secrecy(scope));
        if (masker.hides(PlanValue(scalar), secrecy)) {
            return;
        }
        const std::vector<Span> secrets = masker.secretsIn(text, secrecy);
        for (const Span& span : found) {
            const auto next = std::ranges::upper_bound(secrets, span.begin, {}, &Span::end);
            if (next == secrets.end() || next->begin >= span.end) {
                sought.take(textAt(text, span));
            }
        }
    });
}

} // namespace

std::vector<HiddenInput> findHiddenInputs(std::span<const InputSearch> plans, const Masker& masker) {
    std::vector<InputLeaf> inputs;
    for (const InputSearch& plan : plans) {
        addInputs(plan, masker, inputs);
    }
    noteThoseInHiddenText(plans, masker, inputs);
    std::erase_if(inputs, [](const InputLeaf& input) { return !isSuspect(input); });

    const auto mayBeShown = [&](const InputLeaf& input) {
        return (input.exposure.open || !input.knowsAllUses) && !masker.secretText().isSecret(input.leaf.text);
    };
    TextFinder notShown;
    for (const InputLeaf& input : inputs) {
        if (mayBeShown(input)) {
            notShown.add(input.leaf.text);
        }
    }
    for (const InputSearch& plan : plans) {
        for (std::size_t i = 0; i < plan.copies.size() && !notShown.empty(); ++i) {
            const ResourceCopy& copy = plan.copies[i];
            takeThoseShown(copy.values, {Scope::Kind::Resource, std::string(copy.address)}, masker, notShown);
        }
        for (const OutputCopy& output : outputCopies(*plan.plan)) {
            takeThoseShown(output.value, {Scope::Kind::Output, std::string(output.name)}, masker, notShown);
        }
    }
    std::vector<HiddenInput> hidden;
    for (InputLeaf& input : inputs) {
        if (!mayBeShown(input) || notShown.has(input.leaf.text)) {
            hidden.push_back(std::move(input.leaf));
        }
    }
    return hidden;
}

} // namespace plandiff
