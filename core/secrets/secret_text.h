// The text that is secret wherever it occurs, in each form that it can take.
#pragma once

#include "core/base/text.h"
#include "core/json/document.h"
#include "core/secrets/needle_index.h"
#include "core/secrets/public_text.h"
#include "core/text/embedded.h"

#include <deque>
#include <unordered_set>

namespace plandiff {

/// Borrows the text that it is given.
class SecretText {
public:
    /// A shorter secret is hidden only as a whole value: it would match inside ordinary words.
    static constexpr std::size_t shortestInside = NeedleIndex::shortest;

    /// Shorter numbers are counts and flags, which occur everywhere.
    static constexpr std::size_t shortestNumber = 4;

    /// Text among `texts` is not added from now on.
    void spare(PublicText texts) { m_public = std::move(texts); }
    /// With its leaves, if it is a document.
    void add(std::string_view text, Nesting nesting = {});
    /// A string or a number; anything else is ignored.
    void add(json::Value scalar);
    /// A map key under a sensitive mark.
    void addKey(std::string_view key);
    /// Text that has no other owner.
    void addCopy(std::string text) { add(m_owned.emplace_back(std::move(text))); }

    /// Takes a copy of all that `other` has been given.
    void absorb(const SecretText& other);
    /// What is secret in `shared` counts here too.
    void share(const SecretText* shared) { m_shared = shared; }

    bool isSecret(std::string_view text) const {
        return m_whole.contains(text) || (m_shared != nullptr && m_shared->isSecret(text));
    }
    bool isSecret(json::Value scalar) const;
    /// A leaf of a secret document that is too plain to hide everywhere, under the same key as there.
    bool isSecretField(std::uint64_t keyHash, std::string_view text) const {
        return (!m_fields.empty() && m_fields.contains(mixHash(keyHash, hashText(text)))) ||
               (m_shared != nullptr && m_shared->isSecretField(keyHash, text));
    }
    /// A key that stood under a mark, but reads like an attribute's name.
    bool isSuspectKey(std::string_view key) const {
        return m_suspectKeys.contains(key) || (m_shared != nullptr && m_shared->isSuspectKey(key));
    }

    /// Where these secrets lie inside `text`, in no order.
    std::vector<Span> find(std::string_view text) const;

private:
    void addLeaves(json::Value value, std::string_view key, Nesting nesting);
    void addForms(std::string_view text);
    void addNeedle(std::string_view written);
    std::vector<Span> findAcrossSpace(std::string_view text) const;

    std::unordered_set<std::string_view> m_whole;
    std::unordered_set<std::string_view> m_suspectKeys;
    std::unordered_set<std::uint64_t> m_fields;
    const SecretText* m_shared = nullptr;
    PublicText m_public;
    std::deque<std::string> m_owned;
    NeedleIndex m_needles;
    bool m_anyLostSpace = false;
    bool m_anyKeptSpace = false; ///< since too little would be left of it
};

} // namespace plandiff
