// Turns plan values into text with every secret hidden. All six rules of docs/secrets.md are enforced here.
#pragma once

#include "core/plan/path.h"
#include "core/secrets/secrecy.h"
#include "core/secrets/secret_text.h"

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
    /// `container` is the secrecy of the object that holds the key. `value` is what stands under it, if that is known.
    bool showsKey(std::string_view key, const Secrecy& container, const PlanValue* value) const;

    /// A string that is not hidden as a whole, with the secrets inside it replaced. Not yet printable.
    std::string maskInside(std::string_view text, const Secrecy& secrecy) const;
    /// Whether a secret covers some of the JSON syntax in `text`, so that its parts must not be shown apart.
    bool secretSpansJson(std::string_view text) const;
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

    std::vector<const Plan*> m_plans;
    bool m_hideAll;
    MarkIndex m_marks;
    SecretText m_text;
};

} // namespace plandiff
