// Follows a path into a value and knows, at each step, whether marks, the schema or a name make it secret.
#pragma once

#include "core/secrets/credential_names.h"
#include "core/secrets/marks.h"
#include "core/text/embedded.h"

#include <span>

namespace plandiff {

class Secrecy {
public:
    /// `marks` may be null.
    Secrecy(const Scope& scope, const Marks* marks);
    /// For the values of one resource under its own provider's schema.
    Secrecy(const Marks& marks, const SchemaType& schema);

    /// `object` is as for `Naming::member`.
    Secrecy member(std::string_view key, json::Value object = {}) const;
    /// An element that has any of these positions, in one value or another.
    Secrecy element(std::span<const std::size_t> indexes) const;
    Secrecy element(std::size_t index, json::Value array) const;
    /// An element whose position is not known. One that is marked as a whole is hidden by its own mark or its text.
    Secrecy anyElement() const;
    /// What the string here holds, taken apart or decoded.
    Secrecy inside(Nesting nesting) const;

    Nesting nesting() const { return m_nesting; }
    /// The hash of the nearest key.
    std::uint64_t lastKey() const { return m_lastKey; }
    /// Why the place hides `item`: by a mark, which may be the item's own, or by what stands in for one.
    Concealment concealmentOf(const PlanValue& item) const;
    bool isStructure() const { return m_kind == Scope::Kind::Structure; }
    /// Everything from here down is secret, map keys included.
    bool isMarked() const { return static_cast<bool>(m_hidden); }
    const Naming& naming() const { return m_naming; }
    /// No mark or schema can apply here or below.
    bool isUnmarkable() const {
        return !isMarked() && m_masks.empty() && m_schema.shape() == SchemaType::Shape::Unknown;
    }
    /// An attribute of a resource, or a member of what the schema calls an object.
    bool isDeclaredName() const;
    /// Under a mark, and not seen unmarked at this place.
    bool hidesKey(std::string_view key) const;

private:
    void mark();
    void take(json::Value mask);
    /// Takes up what is known of this very place.
    void enterPlace();
    std::optional<Publicity> publicityAt(std::uint64_t place) const;
    Secrecy below(const SchemaType& schema) const;

    Scope::Kind m_kind = Scope::Kind::Resource;
    Naming m_naming;
    Nesting m_nesting;
    Concealment m_hidden;
    bool m_isPublic = false; ///< by a rule, here or above
    bool m_atRoot = true;
    const Marks* m_marks = nullptr;
    std::uint64_t m_place = 0;
    std::uint64_t m_lastKey = 0;
    SchemaType m_schema;
    std::vector<json::Value> m_masks;
};

} // namespace plandiff
