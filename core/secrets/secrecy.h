// Follows a path into a value and knows, at each step, whether marks, the schema or a name make it secret.
#pragma once

#include "core/secrets/marks.h"

#include <span>

namespace plandiff {

class Secrecy {
public:
    /// `marks` may be null.
    Secrecy(const Scope& scope, const Marks* marks);
    /// For the values of one resource under its own provider's schema.
    Secrecy(const Marks& marks, const SchemaType& schema);

    Secrecy member(std::string_view key) const;
    /// An element that has any of these positions, in one value or another.
    Secrecy element(std::span<const std::size_t> indexes) const;

    /// An element whose position is not known. One that is marked as a whole is hidden by its own mark or its text.
    Secrecy anyElement() const;

    bool isUnplannedLiteral(std::string_view text) const;
    bool isStructure() const { return m_kind == Scope::Kind::Structure; }
    /// Everything from here down is secret, map keys included.
    bool isMarked() const { return m_marked; }
    /// The strings and numbers here are secret, though not the keys.
    bool hidesScalars() const { return m_naming != Naming::Plain; }
    /// No mark or schema can apply here or below.
    bool isUnmarkable() const { return !m_marked && m_masks.empty() && m_schema.shape() == SchemaType::Shape::Unknown; }

    /// An attribute of a resource, or a member of what the schema calls an object.
    bool isDeclaredName() const;
    /// Under a mark, and not seen unmarked at this place.
    bool hidesKey(std::string_view key) const;

private:
    enum class Naming : std::uint8_t { Plain, Credential, ProviderArgument };

    void take(json::Value mask);
    Secrecy below(const SchemaType& schema) const;

    Scope::Kind m_kind = Scope::Kind::Resource;
    Naming m_naming = Naming::Plain;
    bool m_marked = false;
    bool m_atRoot = true;
    const Marks* m_marks = nullptr;
    std::uint64_t m_place = 0;
    SchemaType m_schema;
    std::vector<json::Value> m_masks;
};

} // namespace plandiff
