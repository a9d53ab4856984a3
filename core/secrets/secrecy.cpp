#include "core/secrets/secrecy.h"

#include <algorithm>
#include <span>

namespace plandiff {

Secrecy::Secrecy(const Scope& scope, const Marks* marks) : m_kind(scope.kind), m_marks(marks) {
    if (marks != nullptr) {
        m_marked = marks->whole;
        m_schema = marks->schema;
        for (const json::Value mask : marks->masks) {
            take(mask);
        }
    }
    const bool isNamed =
        m_kind == Scope::Kind::Variable || m_kind == Scope::Kind::Output || m_kind == Scope::Kind::Data;
    if (isNamed && !scope.name.empty()) {
        m_naming = m_naming.member(std::string_view(scope.name).substr(scope.name.rfind('.') + 1));
    } else if (m_kind == Scope::Kind::Provider) {
        m_naming = Naming::ofProviderBlock();
    }
}

Secrecy::Secrecy(const Marks& marks, const SchemaType& schema) : Secrecy({Scope::Kind::Resource}, &marks) {
    m_schema = schema;
}

void Secrecy::take(json::Value mask) {
    if (mask.isTrue()) {
        m_marked = true;
    } else if (mask.holdsTrue() && !m_marked) {
        m_masks.push_back(mask);
    }
}

Secrecy Secrecy::below(const SchemaType& schema) const {
    Secrecy inner({m_kind}, nullptr);
    inner.m_naming = m_naming;
    inner.m_nesting = m_nesting;
    inner.m_lastKey = m_lastKey;
    inner.m_marked = m_marked || schema.isSecret();
    inner.m_atRoot = false;
    inner.m_marks = m_marks;
    inner.m_place = m_place;
    inner.m_schema = schema;
    return inner;
}

Secrecy Secrecy::member(std::string_view key, json::Value object) const {
    Secrecy inner = below(m_schema.member(key));
    inner.m_place = m_marks != nullptr ? placeOfKey(m_place, key) : 0;
    for (const json::Value mask : m_masks) {
        inner.take(mask[key]);
    }
    inner.m_marked = inner.m_marked || (m_atRoot && m_marks != nullptr && m_marks->withheld.contains(inner.m_place));
    inner.m_naming = m_naming.member(key, object);
    inner.m_lastKey = hashText(key);
    return inner;
}

Secrecy Secrecy::element(std::size_t index, json::Value array) const {
    Secrecy inner = element({&index, 1});
    inner.m_naming = m_naming.element(array.at(index - 1));
    return inner;
}

Secrecy Secrecy::inside(Nesting nesting) const {
    Secrecy inner = below({});
    inner.m_nesting = nesting;
    return inner;
}

Secrecy Secrecy::element(std::span<const std::size_t> indexes) const {
    // The configuration writes a set in its own order.
    if (m_kind == Scope::Kind::ResourceConfig) {
        return anyElement();
    }
    Secrecy inner = below(m_schema.element());
    for (const json::Value mask : m_masks) {
        for (const std::size_t index : indexes) {
            inner.take(mask.at(index));
        }
    }
    return inner;
}

Secrecy Secrecy::anyElement() const {
    constexpr std::size_t mostMasks = 64; // beyond them, a secret's text still hides it
    Secrecy inner = below(m_schema.element());
    for (const json::Value mask : m_masks) {
        for (std::size_t i = 0; i < std::min(mask.size(), mostMasks) && inner.m_masks.size() < mostMasks; ++i) {
            inner.take(mask.at(i).isTrue() && mask.size() > 1 ? json::Value() : mask.at(i));
        }
    }
    return inner;
}

bool Secrecy::isUnplannedLiteral(std::string_view text) const {
    return m_marks != nullptr && m_marks->unplannedLiterals.contains(placeOfKey(m_place, text));
}

bool Secrecy::isDeclaredName() const {
    const bool hasAttributes =
        m_kind == Scope::Kind::Resource || m_kind == Scope::Kind::ResourceConfig || m_kind == Scope::Kind::Provider;
    return isStructure() || (m_atRoot && hasAttributes) || m_schema.shape() == SchemaType::Shape::Object;
}

bool Secrecy::hidesKey(std::string_view key) const {
    return m_marked && !isDeclaredName() &&
           !(m_marks != nullptr && m_marks->openKeys.contains(placeOfKey(m_place, key)));
}

} // namespace plandiff
