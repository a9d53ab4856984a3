#include "core/json/document.h"

#include "core/base/text.h"

#include <span>
#include <utility>

namespace plandiff::json {

static_assert(sizeof(Node) == 16);

Value Value::find(std::string_view key) const {
    const Node* const nodes = &m_document->nodeAt(0);
    const Node* first = nodes + node().offset;
    const Node* last = first + node().size;
    const auto keyOf = [&](const Node* member) { return m_document->textAt(member->keyOffset, member->keySize); };
    // Most keys differ in their first byte, which saves a call of memcmp.
    const auto isUpToKey = [&](std::string_view other) {
        return other.empty() || key.empty() || other.front() == key.front()
                   ? other <= key
                   : std::char_traits<char>::lt(other.front(), key.front());
    };
    // In a small object, comparing sizes rules most keys out without touching their text.
    while (last - first > 16) {
        const Node* const middle = first + ((last - first) / 2);
        if (isUpToKey(keyOf(middle))) {
            first = middle;
        } else {
            last = middle;
        }
    }
    for (; first != last; ++first) {
        if (first->keySize == key.size() && keyOf(first) == key) {
            return {m_document, static_cast<std::uint32_t>(first - nodes)};
        }
    }
    return {};
}

std::string_view Value::source() const {
    if (size() == 0) {
        return {};
    }
    const Node& span = m_document->nodeAt(node().offset - 1);
    return m_document->textAt(span.offset, span.size);
}

Document::Document(std::shared_ptr<const Bytes> source, Bytes nodes, Bytes decoded)
    : m_source(std::move(source)), m_text(m_source->data()), m_nodes(std::move(nodes)), m_decoded(std::move(decoded)),
      m_root(static_cast<std::uint32_t>(m_nodes.size() / sizeof(Node)) - 1) {}

Value Document::derive(Value original, std::span<const Value> children) {
    Node derived = original.node();
    derived.canonical = 0;
    derived.holdsTrue = 0;
    derived.offset = add(Node{}) + 1;
    derived.size = static_cast<std::uint32_t>(children.size());
    for (const Value child : children) {
        derived.holdsTrue = derived.holdsTrue != 0 || child.holdsTrue() ? 1 : 0;
        add(child.node());
    }
    return {this, add(derived)};
}

std::uint32_t Document::add(Node node) {
    m_nodes.append({reinterpret_cast<const char*>(&node), sizeof node});
    return static_cast<std::uint32_t>(m_nodes.size() / sizeof(Node)) - 1;
}

bool Value::hasEqualChildren(Value other) const {
    if (sharesChildrenWith(other)) {
        return true;
    }
    if (const std::string_view own = source(); !own.empty() && own == other.source()) {
        return true;
    }
    return (node().canonical == 0 || other.node().canonical == 0) &&
           std::equal(begin(), end(), other.begin(),
                      [](Value left, Value right) { return left.key() == right.key() && equal(left, right); });
}

std::uint64_t hashOf(Value value) {
    std::uint64_t hash = mixHash(static_cast<std::uint64_t>(value.kind()), hashText(value.text()));
    for (const Value child : value) {
        hash = mixHash(mixHash(hash, hashText(child.key())), hashOf(child));
    }
    return hash;
}

} // namespace plandiff::json
