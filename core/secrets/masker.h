// Says what of a plan's values may be shown. All the rules of docs/secrets.md are enforced here.
#pragma once

#include "core/rules/rule.h"
#include "core/secrets/recent_searches.h"
#include "core/secrets/secrecy.h"
#include "core/secrets/secret_text.h"

#include <optional>

namespace plandiff {

class CollectedSecrets;
struct PublicText;

struct MaskOptions {
    bool hideValues = false;
    bool trustsMarks = false;           ///< of saved plans that are read directly
    const SecretText* shared = nullptr; ///< secret by way of other plans
    RulesPtr rules;                     ///< for its lists `secret` and `public`
};

/// Its answers never change, and any thread can use it. Borrows the plans and the schema.
class Masker {
public:
    /// What any of `plans` makes secret is hidden in all of them.
    Masker(const std::vector<const Plan*>& plans, const Schema* schema, MaskOptions options);

    Secrecy secrecy(const Scope& scope) const { return {scope, m_marks.find(scope.kind, scope.name)}; }
    const SecretText& secretText() const { return m_text; }
    bool hidesAll() const { return m_hideAll; }
    /// `(sensitive)`, or `(hidden)` where more is hidden than is known to be secret.
    std::string_view placeholder() const { return m_hideAll || m_withholds ? "(hidden)" : "(sensitive)"; }

    /// Whether nothing of `item` may be shown.
    bool hides(const PlanValue& item, const Secrecy& secrecy) const;
    /// Why `item` is hidden, or else why a part of it is, if it is a string. Slower than `hides`.
    Concealment whyHidden(const PlanValue& item, const Secrecy& secrecy) const;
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
           MaskOptions options);

    void addText(std::span<CollectedSecrets> collected, const PublicText& publicText);
    Concealment concealmentOf(const PlanValue& item, const Secrecy& secrecy) const;
    SecretReason reasonInside(std::string_view text, const Secrecy& secrecy) const;
    bool holdsOnlySecrets(json::Value value) const;
    std::vector<Span> spansIn(std::string_view text, Nesting nesting) const;
    /// Of XML or HCL: each secret of its text lies whole in one value, and is hidden there with nothing around it.
    bool hidesAsMuchOpened(std::string_view document) const;
    bool encodesSecret(std::string_view run, Nesting nesting) const;
    bool holdsSecret(json::Value value, const Secrecy& secrecy) const;
    bool stillHoldsSecret(std::string_view masked, bool wasDocument, const Secrecy& secrecy) const;

    std::vector<const Plan*> m_plans;
    bool m_hideAll;
    bool m_withholds;
    MarkIndex m_marks;
    RulesPtr m_rules;
    std::vector<std::shared_ptr<const json::Document>> m_sourceValues; ///< `m_text` borrows from these
    std::deque<std::deque<std::string>> m_copies;                      ///< and from these
    SecretText m_text;
    /// Only once the constructor is done: until then, more may become secret.
    mutable std::optional<RecentSearches> m_recent;
};

} // namespace plandiff
