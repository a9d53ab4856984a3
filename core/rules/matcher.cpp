#include "core/rules/matcher.h"

#include "core/base/text.h"
#include "core/json/object_text.h"

#include <algorithm>

namespace plandiff {
namespace {

using Kind = RuleStep::Kind;

void appendString(std::string& text, std::string_view content) {
    text += concat("\"", json::escapeCanonically(content), "\"");
}

} // namespace

RuleTree::RuleTree(std::span<const Rule> rules, std::string_view day) : m_addresses(addressesOf(rules)) {
    for (const Rule& rule : rules) {
        const std::optional<std::vector<RuleStep>> steps = parseRulePath(rule.path);
        if (!steps || rule.hasExpired(day)) {
            continue;
        }
        const PatternId pattern = m_addresses.idOf(rule.address);
        std::size_t at = 0;
        for (const RuleStep& step : *steps) {
            Node& node = m_nodes[at];
            at = step.kind == Kind::Key ? node.keys.try_emplace(step.name, m_nodes.size()).first->second
                                        : node.otherSteps.try_emplace(step, m_nodes.size()).first->second;
            m_nodes.resize(std::max(m_nodes.size(), at + 1));
            if (step.kind == Kind::Inward) {
                m_nodes[at].passing.insert(pattern);
            }
        }
        m_nodes[at].ending.emplace(pattern, &rule);
    }
}

RuleCursor::RuleCursor(const RuleTree& tree, std::string_view address, bool mayBeWhole)
    : m_tree(&tree), m_patterns(std::make_shared<const std::vector<PatternId>>(tree.m_addresses.fitting(address))) {
    if (mayBeWhole) {
        enter(0);
    } else {
        m_nodes = {0};
    }
}

RuleCursor RuleCursor::below() const {
    RuleCursor next = *this;
    next.m_nodes.clear();
    return next;
}

void RuleCursor::enter(std::size_t node) {
    const RuleTree::Node& entered = m_tree->m_nodes[node];
    const std::size_t inherited = m_covering.size();
    for (const PatternId pattern : *m_patterns) {
        for (auto [rule, end] = entered.ending.equal_range(pattern); rule != end; ++rule) {
            m_covering.push_back(rule->second);
        }
    }
    // Into the file's order, since the first rule's `like` stands in for a value.
    std::ranges::sort(std::span(m_covering).subspan(inherited));
    if (!entered.keys.empty() || !entered.otherSteps.empty()) {
        m_nodes.push_back(node);
    }
}

void RuleCursor::follow(const RuleCursor& from, const RuleStep& step) {
    for (const std::size_t node : from.m_nodes) {
        const auto& steps = m_tree->m_nodes[node].otherSteps;
        if (const auto found = steps.find(step); found != steps.end()) {
            enter(found->second);
        }
    }
}

RuleCursor RuleCursor::member(std::string_view key) const {
    RuleCursor next = below();
    for (const std::size_t node : m_nodes) {
        const auto& keys = m_tree->m_nodes[node].keys;
        if (const auto found = keys.find(key); found != keys.end()) {
            next.enter(found->second);
        }
    }
    return next;
}

RuleCursor RuleCursor::element(std::size_t index, json::Value value) const {
    RuleCursor next = below();
    next.follow(*this, {Kind::AnyElement});
    next.follow(*this, {Kind::Index, std::to_string(index)});
    for (const json::Value member : value.isObject() && !m_nodes.empty() ? value : json::Value()) {
        if (!member.isContainer()) {
            next.follow(*this, {Kind::NamedElement, std::string(member.key()), json::canonical(member)});
        }
    }
    return next;
}

RuleCursor RuleCursor::inside(Layer layer) const {
    RuleCursor next = below();
    next.follow(*this, {Kind::Inward, std::string(nameOf(layer))});
    return next;
}

bool RuleCursor::coversAll(RuleUses& uses) const {
    bool covers = false;
    for (const Rule* rule : m_covering) {
        if (!rule->like) {
            covers = true;
            uses.insert(rule);
        }
    }
    return covers;
}

// The stand-in is a rule's pattern. A real value that reads the same is like that pattern, so none can pass for it.
bool RuleCursor::appendIfLike(std::string& text, json::Value scalar, RuleUses& uses) const {
    const std::string words = scalar.isString() ? std::string(scalar.text()) : json::canonical(scalar);
    bool isLike = false;
    for (const Rule* rule : m_covering) {
        if (scalar.isSet() && matchesPattern(*rule->like, words)) {
            isLike = true;
            uses.insert(rule);
        }
    }
    if (isLike) {
        appendString(text, *m_covering.front()->like);
    }
    return isLike;
}

bool RuleCursor::appendIfDocument(std::string& text, json::Value string, RuleUses& uses, Nesting nesting) const {
    const auto leadsInward = [&](std::size_t node) {
        const auto& steps = m_tree->m_nodes[node].otherSteps;
        return std::any_of(steps.lower_bound({Kind::Inward}), steps.end(), [&](const auto& step) {
            return std::ranges::any_of(
                *m_patterns, [&](PatternId pattern) { return m_tree->m_nodes[step.second].passing.contains(pattern); });
        });
    };
    if (!string.isString() || std::ranges::none_of(m_nodes, leadsInward)) {
        return false;
    }
    // Every string here gets a prefix, so that no plain text can pass for a document.
    const Embedded embedded = takeAnyApart(string.text(), nesting);
    const RuleCursor within = embedded.document ? inside(embedded.layer) : below();
    std::string content = concat("text:", string.text());
    if (embedded.document && (!within.m_nodes.empty() || within.m_covering.size() > m_covering.size())) {
        content = concat(nameOf(embedded.layer), ":");
        within.appendValue(content, embedded.root(), uses, embedded.nesting);
    }
    appendString(text, content);
    return true;
}

template <typename Append>
void RuleCursor::appendChildren(std::string& text, json::Value container, json::Value guide,
                                const Append& append) const {
    json::ContainerText out(text, container.kind());
    for (std::size_t i = 0; i < container.size(); ++i) {
        const json::Value child = container.at(i);
        const json::Value value = container.isObject() ? guide[child.key()] : guide.at(i);
        const std::size_t size = text.size();
        if (!append(container.isObject() ? member(child.key()) : element(i, value), out.next(child.key()), child,
                    value)) {
            text.resize(size);
        }
    }
    out.close();
}

bool RuleCursor::appendValue(std::string& text, json::Value value, RuleUses& uses, Nesting nesting) const {
    if (coversAll(uses)) {
        return false;
    }
    if (!isOutside() && value.isContainer()) {
        appendChildren(text, value, value, [&](const RuleCursor& at, std::string& out, json::Value child, json::Value) {
            return at.appendValue(out, child, uses, nesting);
        });
    } else if (isOutside() || !(appendIfLike(text, value, uses) || appendIfDocument(text, value, uses, nesting))) {
        json::appendValue(text, value);
    }
    return true;
}

bool RuleCursor::appendMask(std::string& text, json::Value mask, json::Value value, RuleUses& uses) const {
    if (coversAll(uses)) {
        return false;
    }
    if (!m_nodes.empty() && mask.isContainer()) {
        appendChildren(text, mask, value,
                       [&](const RuleCursor& at, std::string& out, json::Value child, json::Value guide) {
                           return at.appendMask(out, child, guide, uses);
                       });
    } else {
        json::appendValue(text, mask);
    }
    return true;
}

} // namespace plandiff
