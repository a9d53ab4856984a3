#include "core/plan/reference_resolver.h"

#include "core/base/text.h"

#include <charconv>

namespace plandiff {
namespace {

using TraversalSteps = std::span<const Traversal::Step>;

bool hasHiddenInput(std::string_view function) {
    return function.starts_with("file") ||
           isOneOf(function, {"templatefile", "timestamp", "plantimestamp", "uuid", "bcrypt", "provider"});
}

const SymbolModule& rootAbove(const SymbolModule& module) {
    const SymbolModule* root = &module;
    while (root->parent != nullptr) {
        root = root->parent;
    }
    return *root;
}

Path pathOfSteps(TraversalSteps steps) {
    Path path;
    for (const auto& [kind, text] : steps) {
        if (kind == Traversal::Step::Kind::ComputedKey) {
            break;
        }
        if (kind == Traversal::Step::Kind::NumberKey) {
            std::size_t index = 0;
            std::from_chars(text.data(), text.data() + text.size(), index);
            path.emplace_back(index);
        } else {
            path.emplace_back(std::string(text));
        }
    }
    return path;
}

/// Takes the key of an instance off the front of `steps`, if they start with one.
std::string takeInstanceKey(TraversalSteps& steps) {
    if (steps.empty() || steps.front().kind == Traversal::Step::Kind::Name) {
        return {};
    }
    const auto [kind, text] = steps.front();
    steps = steps.subspan(1);
    if (kind == Traversal::Step::Kind::ComputedKey) {
        return {};
    }
    return kind == Traversal::Step::Kind::TextKey ? concat("\"", text, "\"") : std::string(text);
}

Reference resolveModule(TraversalSteps steps, const SymbolModule& module, const FindBlock& find) {
    const SymbolModule* called = module.child(steps.front().text);
    if (called == nullptr) {
        return {};
    }
    steps = steps.subspan(1);
    std::string key = takeInstanceKey(steps);
    if (steps.empty() || steps.front().kind != Traversal::Step::Kind::Name) {
        return {called->call, std::move(key)};
    }
    return {find(*called, Symbol::Kind::Output, steps.front().text), std::move(key), pathOfSteps(steps.subspan(1))};
}

} // namespace

Reference resolveTraversal(const Traversal& traversal, const Symbol& user, const FindBlock& find) {
    TraversalSteps steps = traversal.steps;
    const SymbolModule& module = *user.module;
    const std::string_view first = steps.empty() ? "" : steps.front().text;
    if (traversal.isCall) {
        return {hasHiddenInput(first) ? find(rootAbove(module), Symbol::Kind::Function, first) : nullptr};
    }
    if (steps.size() < 2 || first == "self") {
        return {};
    }
    if (first == "each" || first == "count") {
        return {user.block().repetition(), {}, pathOfSteps(steps.subspan(1))};
    }
    if (first == "var" || first == "local") {
        const Symbol::Kind kind = first == "var" ? Symbol::Kind::Variable : Symbol::Kind::Local;
        return {find(module, kind, steps[1].text), {}, pathOfSteps(steps.subspan(2))};
    }
    if (first == "module") {
        return resolveModule(steps.subspan(1), module, find);
    }
    std::string name = concat(first, ".", steps[1].text);
    if (isOneOf(first, {"path", "terraform", "tofu"})) {
        return {find(rootAbove(module), Symbol::Kind::Builtin, name)};
    }
    steps = steps.subspan(2);
    if (isOneOf(first, {"data", "ephemeral"}) && !steps.empty()) {
        name += concat(".", steps.front().text);
        steps = steps.subspan(1);
    }
    std::string key = takeInstanceKey(steps);
    return {find(module, Symbol::Kind::Resource, name), std::move(key), pathOfSteps(steps)};
}

std::vector<Reference> resolveExpression(json::Value expression, const Symbol& user, const FindBlock& find) {
    std::vector<Reference> references;
    if (constantOf(expression).exists()) {
        return references;
    }
    for (const std::string_view text : longestReferences(expression)) {
        references.push_back(resolveTraversal(traversalOf(text), user, find));
    }
    bool hidesCall = false;
    forEachExpression(expression, [&](json::Value single) { hidesCall |= single.isObject() && single.size() == 0; });
    if (hidesCall) {
        references.push_back({find(rootAbove(*user.module), Symbol::Kind::Function, "")});
    }
    std::erase_if(references, [](const Reference& reference) { return reference.target == nullptr; });
    return references;
}

std::vector<Reference> ReferenceGraph::referencesIn(const Symbol& argument, json::Value expression) const {
    return resolveExpression(
        expression, argument,
        [](const SymbolModule& module, Symbol::Kind kind, std::string_view name) { return module.find(kind, name); });
}

} // namespace plandiff
