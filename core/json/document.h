// A compact JSON document with exact numbers. Text is a view into the input unless it had to be decoded.
// Object members are sorted by key, and no key occurs twice.
#pragma once

#include "core/base/bytes.h"

#include <cstdint>
#include <cstring>
#include <iterator>
#include <memory>
#include <span>
#include <string_view>

namespace plandiff::json {

enum class Kind : std::uint8_t { Absent, Null, False, True, Number, String, Array, Object };

/// A container's children lie side by side, behind one extra node that holds the container's span in the input.
struct Node {
    static constexpr std::uint32_t decodedBit = 1U << 31U; ///< in an offset: the text is in the side buffer
    static constexpr std::uint32_t mostKeyBytes = (1U << 27U) - 1;

    std::uint32_t keyOffset;
    std::uint32_t keySize : 27;
    std::uint32_t kind : 3;
    std::uint32_t canonical : 1; ///< a container or a string whose span in the input is its canonical bytes
    std::uint32_t holdsTrue : 1; ///< `true`, or a container with one at any depth
    std::uint32_t offset;        ///< of the text, or the index of the first child
    std::uint32_t size;          ///< of the text, or the number of children
};

/// A stretch of the input or of the side buffer. The parser stores one right after each string that it decodes, to say
/// where the input has that string with its quotes and escapes.
struct Text {
    std::uint32_t offset;
    std::uint32_t size;
};

class Document;

/// A cheap handle, valid while its Document lives. Asking a value for what it does not have gives an absent
/// value, empty text or no children, so a wrong type in a plan needs no check to be safe.
class Value {
public:
    class Iterator;

    Value() = default;
    Value(const Document* document, std::uint32_t index) : m_document(document), m_index(index) {}

    Kind kind() const { return m_document == nullptr ? Kind::Absent : static_cast<Kind>(node().kind); }
    bool exists() const { return m_document != nullptr; }
    bool isNull() const { return kind() == Kind::Null; }
    /// Neither absent nor null.
    bool isSet() const { return kind() > Kind::Null; }
    bool isTrue() const { return kind() == Kind::True; }
    bool isString() const { return kind() == Kind::String; }
    bool isArray() const { return kind() == Kind::Array; }
    bool isObject() const { return kind() == Kind::Object; }
    bool isContainer() const { return kind() >= Kind::Array; }
    bool holdsTrue() const { return exists() && node().holdsTrue != 0; }

    /// Its name in the object that holds it.
    std::string_view key() const;
    /// A decoded string, or a number in canonical form.
    std::string_view text() const;

    std::size_t size() const { return isContainer() ? node().size : 0; }
    /// The child at that position, of an array or an object.
    Value at(std::size_t index) const;
    Value operator[](std::string_view key) const { return isObject() ? find(key) : Value(); }
    Iterator begin() const;
    Iterator end() const;

    /// A non-empty container as the input spells it; empty if it was derived.
    std::string_view source() const;
    /// The canonical bytes of a container or a string, if the input has them in one piece; else empty.
    std::string_view canonicalSource() const;
    /// The key with its quotes, if the input has it with no escapes; else empty.
    std::string_view plainKeySource() const;

    /// Tells siblings apart. Repeated containers share their nodes, so values at two places can have one id.
    std::uint32_t id() const { return m_index; }
    /// Its position among the children of `container`, which must hold it.
    std::size_t positionIn(Value container) const { return m_index - container.node().offset; }
    /// The very same node, not merely an equal one.
    bool is(Value other) const { return m_document == other.m_document && m_index == other.m_index; }
    /// Two containers with the very same children, as a repeat and its original have. It reads none of them.
    bool sharesChildrenWith(Value other) const {
        return size() > 0 && size() == other.size() && m_document == other.m_document &&
               node().offset == other.node().offset;
    }

private:
    friend class Document;
    friend bool equal(Value left, Value right);
    const Node& node() const;
    /// Of two containers of one kind and size.
    bool hasEqualChildren(Value other) const;
    Value find(std::string_view key) const;

    const Document* m_document = nullptr;
    std::uint32_t m_index = 0;
};

class Value::Iterator {
public:
    using value_type = Value;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::input_iterator_tag;
    using iterator_concept = std::forward_iterator_tag;
    using pointer = void;
    using reference = Value;

    Iterator() = default;
    Iterator(const Document* document, std::uint32_t index) : m_value(document, index) {}

    Value operator*() const { return m_value; }
    Iterator& operator++() {
        ++m_value.m_index;
        return *this;
    }
    Iterator operator++(int) { return {m_value.m_document, m_value.m_index++}; }
    bool operator==(const Iterator& other) const { return m_value.m_index == other.m_value.m_index; }

private:
    Value m_value;
};

class Document {
public:
    /// The last of `nodes` is the root.
    Document(std::shared_ptr<const Bytes> source, Bytes nodes, Bytes decoded);

    Value root() const { return {this, m_root}; }

    /// A container like `original` with other children, all from this document. Existing values do not change.
    /// Not to be called once another thread can see the document.
    Value derive(Value original, std::span<const Value> children);

private:
    friend class Value;

    const Node& nodeAt(std::uint32_t index) const { return reinterpret_cast<const Node*>(m_nodes.data())[index]; }
    std::string_view textAt(std::uint32_t offset, std::uint32_t size) const {
        return {((offset & Node::decodedBit) != 0 ? m_decoded.data() : m_text) + (offset & ~Node::decodedBit), size};
    }
    std::uint32_t add(Node node);

    std::shared_ptr<const Bytes> m_source;
    const char* m_text;
    Bytes m_nodes;
    Bytes m_decoded;
    std::uint32_t m_root;
};

inline const Node& Value::node() const {
    return m_document->nodeAt(m_index);
}

inline std::string_view Value::key() const {
    return exists() ? m_document->textAt(node().keyOffset, node().keySize) : std::string_view();
}

inline std::string_view Value::text() const {
    return isString() || kind() == Kind::Number ? m_document->textAt(node().offset, node().size) : std::string_view();
}

inline std::string_view Value::canonicalSource() const {
    if (!exists() || node().canonical == 0) {
        return {};
    }
    if (!isString()) {
        return source();
    }
    Text span{node().offset - 1, node().size + 2};
    if ((node().offset & Node::decodedBit) != 0) {
        std::memcpy(&span, text().data() + node().size, sizeof span);
    }
    return m_document->textAt(span.offset, span.size);
}

inline std::string_view Value::plainKeySource() const {
    const bool isPlain = (node().keyOffset & Node::decodedBit) == 0;
    return isPlain ? m_document->textAt(node().keyOffset - 1, node().keySize + 2U) : std::string_view();
}

inline Value Value::at(std::size_t index) const {
    return index < size() ? Value(m_document, node().offset + static_cast<std::uint32_t>(index)) : Value();
}

inline Value::Iterator Value::begin() const {
    return {m_document, isContainer() ? node().offset : 0};
}

inline Value::Iterator Value::end() const {
    return {m_document, isContainer() ? node().offset + node().size : 0};
}

/// Whether the canonical bytes are equal. Absent equals only absent.
inline bool equal(Value left, Value right) {
    const Kind kind = left.kind();
    if (kind != right.kind() || kind < Kind::Number) {
        return kind == right.kind();
    }
    const std::uint32_t size = left.node().size;
    return size == right.node().size &&
           (size == 0 || (kind < Kind::Array ? left.text() == right.text() : left.hasEqualChildren(right)));
}

/// Equal for equal values.
std::uint64_t hashOf(Value value);

/// Calls `visit(key, leftMember, rightMember)` for each key of either object, in order.
template <typename Visit>
void forEachKey(Value left, Value right, const Visit& visit) {
    left = left.isObject() ? left : Value();
    right = right.isObject() ? right : Value();
    Value::Iterator l = left.begin();
    Value::Iterator r = right.begin();
    for (const Value::Iterator leftEnd = left.end(), rightEnd = right.end(); l != leftEnd || r != rightEnd;) {
        const std::string_view leftKey = l != leftEnd ? (*l).key() : std::string_view();
        const std::string_view rightKey = r != rightEnd ? (*r).key() : std::string_view();
        const int order = l == leftEnd ? 1 : (r == rightEnd ? -1 : leftKey.compare(rightKey));
        const Value leftMember = order <= 0 ? *l++ : Value();
        const Value rightMember = order >= 0 ? *r++ : Value();
        visit(order <= 0 ? leftKey : rightKey, leftMember, rightMember);
    }
}

} // namespace plandiff::json
