#include "core/fingerprint/order_rules.h"

#include "core/base/text.h"
#include "core/json/canonical.h"

#include <algorithm>
#include <array>
#include <iterator>

namespace plandiff {
namespace {

using json::Value;

/// A position in the plan format. Lists are found by position, since a user's attribute can have any name.
enum class Part {
    Data,
    Plan,
    Entry,
    Change,
    State,
    Values,
    Module,
    Configuration,
    ConfigModule,
    ModuleCall,
    ConfigResource,
    Expressions
};

enum class Holds { One, List, Map };

struct Rule {
    Part in;
    std::string_view key;
    Holds holds;
    Part of;
    std::optional<OrderClass> sortedAs;
};

// Released schemes never change: a new rule belongs to a new scheme.
// clang-format off
constexpr std::array<Rule, 19> rules{{
    // Collected from a Go map; Terraform's own sort (1.11) is faulty and OpenTofu sorts by resource alone.
    {Part::Plan,           "relevant_attributes",         Holds::List, Part::Data,           OrderClass::Hint},
    // The sort changed in 1.4, and before it deposed objects came in any order.
    {Part::Plan,           "resource_changes",            Holds::List, Part::Entry,          OrderClass::Exporter},
    {Part::Plan,           "resource_drift",              Holds::List, Part::Data,           OrderClass::Exporter},
    // Each carries its own trigger indexes, which give the order in which they run.
    {Part::Plan,           "action_invocations",          Holds::List, Part::Data,           OrderClass::Exporter},
    {Part::Plan,           "deferred_action_invocations", Holds::List, Part::Data,           OrderClass::Exporter},
    {Part::Plan,           "planned_values",              Holds::One,  Part::Values,         {}},
    {Part::Plan,           "prior_state",                 Holds::One,  Part::State,          {}},
    {Part::Plan,           "configuration",               Holds::One,  Part::Configuration,  {}},
    {Part::Entry,          "change",                      Holds::One,  Part::Change,         {}},
    // A set in hash order.
    {Part::Change,         "replace_paths",               Holds::List, Part::Data,           OrderClass::Exporter},
    {Part::State,          "values",                      Holds::One,  Part::Values,         {}},
    {Part::Values,         "root_module",                 Holds::One,  Part::Module,         {}},
    {Part::Module,         "resources",                   Holds::List, Part::Data,           OrderClass::Exporter},
    // Only the first level is sorted by the exporter.
    {Part::Module,         "child_modules",               Holds::List, Part::Module,         OrderClass::Exporter},
    {Part::Configuration,  "root_module",                 Holds::One,  Part::ConfigModule,   {}},
    {Part::ConfigModule,   "module_calls",                Holds::Map,  Part::ModuleCall,     {}},
    {Part::ConfigModule,   "resources",                   Holds::List, Part::ConfigResource, {}},
    {Part::ModuleCall,     "module",                      Holds::One,  Part::ConfigModule,   {}},
    {Part::ConfigResource, "expressions",                 Holds::One,  Part::Expressions,    {}},
}};
static_assert(std::ranges::is_sorted(rules, {}, &Rule::in));
constexpr const Rule& expressionsRule = rules.back();
// Varies between two `show` runs on one file, for attributes that are written as blocks.
constexpr Rule referencesRule{Part::Expressions, "references", Holds::List, Part::Data, OrderClass::Exporter};
// clang-format on

const Rule* ruleInExpressions(Value member) {
    if (member.key() == referencesRule.key && member.isArray() && std::ranges::all_of(member, &Value::isString)) {
        return &referencesRule;
    }
    return member.key() == "constant_value" ? nullptr : &expressionsRule;
}

const Rule* findRule(std::span<const Rule> candidates, std::string_view key) {
    const auto found = std::ranges::find(candidates, key, &Rule::key);
    return found != candidates.end() ? &*found : nullptr;
}

std::string_view addressOf(Value element) {
    const Value address = element["address"];
    return address.isString() ? address.text() : std::string_view();
}

/// By address, then by canonical bytes, which are written only for elements that share an address.
std::vector<Value> inCanonicalOrder(Value list) {
    struct Element {
        std::string_view address;
        Value value;
        std::string bytes;
    };
    std::vector<Element> elements;
    elements.reserve(list.size());
    for (const Value value : list) {
        elements.push_back({addressOf(value), value, {}});
    }
    if (!std::ranges::is_sorted(elements, {}, &Element::address)) {
        std::ranges::stable_sort(elements, {}, &Element::address);
    }
    for (auto first = elements.begin(); first != elements.end();) {
        const auto last =
            std::find_if(first, elements.end(), [&](const Element& e) { return e.address != first->address; });
        if (last - first > 1) {
            std::for_each(first, last, [](Element& element) { element.bytes = json::canonical(element.value); });
            std::ranges::stable_sort(first, last, {}, &Element::bytes);
        }
        first = last;
    }
    std::vector<Value> sorted(elements.size());
    std::ranges::transform(elements, sorted.begin(), &Element::value);
    return sorted;
}

class Normalizer {
public:
    Normalizer(json::Document& document, Scheme scheme) : m_document(document), m_scheme(scheme) {}

    Value visit(Value value, Part part) {
        if (part == Part::Expressions && value.isArray()) {
            return mapChildren(value, [&](Value block) { return visit(block, part); });
        }
        if (part == Part::Data || !value.isObject()) {
            return value;
        }
        const std::span<const Rule> candidates = std::ranges::equal_range(rules, part, {}, &Rule::in);
        return mapChildren(value, [&](Value member) {
            const Rule* rule =
                part == Part::Expressions ? ruleInExpressions(member) : findRule(candidates, member.key());
            return rule != nullptr && applies(*rule) ? apply(*rule, member) : member;
        });
    }

    std::vector<SortedList> lists;

private:
    struct Step {
        Value parent;
        std::size_t index;
    };

    bool applies(const Rule& rule) const { return m_scheme == Scheme::Stable1 || rule.sortedAs == OrderClass::Hint; }

    Value apply(const Rule& rule, Value member) {
        if (rule.holds == Holds::One) {
            return visit(member, rule.of);
        }
        if (member.kind() != (rule.holds == Holds::List ? json::Kind::Array : json::Kind::Object)) {
            return member;
        }
        const Value inner = mapChildren(member, [&](Value element) { return visit(element, rule.of); });
        if (!rule.sortedAs || inner.size() < 2) {
            return inner;
        }
        const std::vector<Value> order = inCanonicalOrder(inner);
        const Value sorted = std::ranges::equal(order, inner, &Value::is) ? inner : m_document.derive(inner, order);
        record({.orderClass = *rule.sortedAs, .asWritten = inner, .sorted = sorted});
        return sorted;
    }

    /// Copies `container` only if `change` replaces one of its children.
    template <typename Change>
    Value mapChildren(Value container, const Change& change) {
        std::vector<Value> children;
        m_steps.push_back({container, 0});
        for (std::size_t i = 0; i < container.size(); ++i) {
            m_steps.back().index = i;
            if (const Value changed = change(container.at(i)); !changed.is(container.at(i))) {
                if (children.empty()) {
                    children.assign(container.begin(), container.end());
                }
                children[i] = changed;
            }
        }
        m_steps.pop_back();
        return children.empty() ? container : m_document.derive(container, children);
    }

    void record(SortedList list) {
        list.path.reserve(m_steps.size());
        for (const auto& [parent, index] : m_steps) {
            const Value child = parent.at(index);
            if (parent.isObject()) {
                list.path.emplace_back(std::string(child.key()));
                list.identity = mixHash(list.identity, hashText(child.key()));
                continue;
            }
            list.path.emplace_back(index);
            const std::string_view address = addressOf(child);
            list.owner = address.empty() ? list.owner : address;
            list.identity =
                mixHash(list.identity, address.empty() ? index : hashText(address) + hashText(child["deposed"].text()));
        }
        lists.push_back(std::move(list));
    }

    json::Document& m_document;
    Scheme m_scheme;
    std::vector<Step> m_steps;
};

} // namespace

Value withoutTimestamp(json::Document& document) {
    std::vector<Value> members;
    std::ranges::copy_if(document.root(), std::back_inserter(members),
                         [](Value member) { return member.key() != "timestamp"; });
    return document.derive(document.root(), members);
}

Normalized normalize(json::Document& document, Value root, Scheme scheme) {
    Normalizer normalizer(document, scheme);
    const Value normalized = normalizer.visit(root, Part::Plan);
    return {normalized, std::move(normalizer.lists)};
}

} // namespace plandiff
