#include "core/secrets/secrecy.h"

#include <algorithm>
#include <span>

namespace plandiff {

Secrecy::Secrecy(const Scope& scope, const Marks* marks) : m_kind(scope.kind), m_marks(marks) {
    if (marks != nullptr) {
        enterPlace();
        if (marks->whole) {
            mark();
        }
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

void Secrecy::mark() {
    if (!m_isPublic && m_hidden.reason != SecretReason::Rule) {
        m_hidden = {SecretReason::Mark};
    }
}

void Secrecy::take(json::Value mask) {
    if (mask.isTrue()) {
        mark();
    } else if (mask.holdsTrue() && !isMarked()) {
        m_masks.push_back(mask);
    }
}

void Secrecy::enterPlace() {
    if (const auto found = m_marks->hidden.find(m_place);
        found != m_marks->hidden.end() && (!m_hidden || found->second.reason == SecretReason::Rule)) {
        m_hidden = found->second;
    }
    m_isPublic = m_isPublic || publicityAt(m_place) == Publicity::Whole;
    if (m_isPublic && m_hidden.reason != SecretReason::Rule) {
        m_hidden = {};
    }
}

std::optional<Publicity> Secrecy::publicityAt(std::uint64_t place) const {
    if (m_marks == nullptr) {
        return std::nullopt;
    }
    const auto found = m_marks->published.find(place);
    return found != m_marks->published.end() ? std::optional(found->second) : std::nullopt;
}

Secrecy Secrecy::below(const SchemaType& schema) const {
    Secrecy inner({m_kind}, nullptr);
    inner.m_naming = m_naming;
    inner.m_nesting = m_nesting;
    inner.m_lastKey = m_lastKey;
    inner.m_hidden = m_hidden;
    inner.m_isPublic = m_isPublic;
    if (schema.isSecret()) {
        inner.mark();
    }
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
    if (m_marks != nullptr) {
        inner.enterPlace();
    }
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

Concealment Secrecy::concealmentOf(const PlanValue& item) const {
    const Concealment whole = !m_hidden && !m_isPublic && item.isMarked() ? Concealment{SecretReason::Mark} : m_hidden;
    if (m_marks == nullptr || (m_marks->hidden.empty() && m_marks->published.empty()) ||
        whole.reason == SecretReason::Rule) {
        return whole;
    }
    const std::uint64_t own = item.isContainer() ? m_place : placeOfScalar(m_place, item.value());
    if (const auto found = m_marks->hidden.find(own); !item.isContainer() && found != m_marks->hidden.end()) {
        return found->second;
    }
    return publicityAt(own) ? Concealment() : whole;
}

bool Secrecy::isDeclaredName() const {
    const bool hasAttributes =
        m_kind == Scope::Kind::Resource || m_kind == Scope::Kind::ResourceConfig || m_kind == Scope::Kind::Provider;
    return isStructure() || (m_atRoot && hasAttributes) || m_schema.shape() == SchemaType::Shape::Object;
}

bool Secrecy::hidesKey(std::string_view key) const {
    return isMarked() && !isDeclaredName() && !publicityAt(placeOfKey(m_place, key)) &&
           !(m_marks != nullptr && m_marks->openKeys.contains(placeOfKey(m_place, key)));
}

} // namespace plandiff
