// Says what of a plan's values may be shown. All the rules of docs/secrets.md are enforced here.
#pragma once

#include "core/secrets/secrecy.h"
#include "core/secrets/secret_text.h"

#include <optional>

namespace plandiff {

/// Immutable once made, so any thread can use it. Borrows the plans and the schema.
class Masker {
public:
    /// What any of `plans` makes secret is hidden in all of them.
    Masker(const std::vector<const Plan*>& plans, const Schema* schema, bool hideValues);

    Secrecy secrecy(const Scope& scope) const { return {scope, m_marks.find(scope.kind, scope.name)}; }
    /// `(sensitive)`, or `(hidden)` when all values are.
    std::string_view placeholder() const { return m_hideAll ? "(hidden)" : "(sensitive)"; }

    /// Whether nothing of `item` may be shown.
    bool hides(const PlanValue& item, const Secrecy& secrecy) const;
    /// `container` is that of the object that holds the key. `value` is what stands under it, if that is known.
    bool showsKey(std::string_view key, const Secrecy& container, const PlanValue* value) const;

    /// The parts of a string that must be hidden, sorted and not touching. All of it, where a secret inside cannot be
    /// cut out or the string could not be checked.
    std::vector<Span> secretsIn(std::string_view text, const Secrecy& secrecy) const;
    /// The string with those parts replaced. Not yet printable.
    std::string maskInside(std::string_view text, const Secrecy& secrecy) const;
    /// Whether the string may be shown taken apart: no secret would fall into pieces that are not known for one.
    bool mayTakeApart(std::string_view text, Layer layer) const;
    /// Cut before the first secret key.
    std::string maskReference(std::string_view reference) const;

    struct MaskedPath {
        Path path;
        bool cut = false; ///< it stops before a secret key
        Secrecy secrecy;
    };
    MaskedPath maskPath(std::string_view address, const Path& path) const;

private:
    Masker(const std::vector<const Plan*>& plans, const std::vector<SearchedPlan>& searched, const Schema* schema,
           bool hideValues);

    bool holdsOnlySecrets(json::Value value) const;
    std::vector<Span> spansIn(std::string_view text, Nesting nesting) const;
    bool encodesSecret(std::string_view run, Nesting nesting) const;
    bool holdsSecret(json::Value value, const Secrecy& secrecy) const;
    bool stillHoldsSecret(std::string_view masked, bool wasDocument, const Secrecy& secrecy) const;
    std::string withHidden(std::string_view text, const std::vector<Span>& spans) const;

    std::vector<const Plan*> m_plans;
    bool m_hideAll;
    MarkIndex m_marks;
    SecretText m_text;
};

} // namespace plandiff
