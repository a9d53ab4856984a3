// The text that is secret wherever it occurs, in each form that it can take.
#pragma once

#include "core/base/text.h"
#include "core/json/document.h"
#include "core/secrets/needle_index.h"

#include <deque>
#include <mutex>
#include <unordered_set>

namespace plandiff {

/// Borrows the text that it is given.
class SecretText {
public:
    /// A shorter secret would match inside ordinary words.
    static constexpr std::size_t shortestInside = NeedleIndex::shortest;

    /// From this size on, a shorter secret that is no ordinary word is still hidden where it stands as a word.
    static constexpr std::size_t shortestWord = 6;

    /// Shorter numbers are counts and flags, which occur everywhere.
    static constexpr std::size_t shortestNumber = 4;

    /// The lines of a document are not secret by themselves, since its leaves are added too.
    void add(std::string_view text, bool isDocument = false);
    /// A leaf of a secret document that is too plain to hide everywhere.
    void addField(std::uint64_t keyHash, std::string_view text) { m_fields.insert(mixHash(keyHash, hashText(text))); }
    /// Text with a credential in it. All else of it is shown, so its digest would give the credential away.
    void addHolder(std::string_view text) { m_holders.insert(text); }
    /// A map key under a sensitive mark.
    void addKey(std::string_view key);
    /// A number in a saved plan's files. It says nothing about other plans, so `absorb` leaves it.
    void addWrittenNumber(std::string_view text) { m_writtenNumbers.insert(text); }

    /// Takes a copy of all that `other` has been given.
    void absorb(const SecretText& other);
    /// What is secret in `shared` counts here too.
    void share(const SecretText* shared) { m_shared = shared; }

    bool isSecret(std::string_view text) const {
        return m_whole.contains(text) || m_writtenNumbers.contains(text) || isDigestOfSecret(text) ||
               (m_shared != nullptr && m_shared->isSecret(text));
    }
    bool isSecret(json::Value scalar) const;
    /// Whether it was added with `addField`, under that key.
    bool isSecretField(std::uint64_t keyHash, std::string_view text) const {
        return (!m_fields.empty() && m_fields.contains(mixHash(keyHash, hashText(text)))) ||
               (m_shared != nullptr && m_shared->isSecretField(keyHash, text));
    }
    /// A key that stood under a mark, but reads like an attribute's name.
    bool isSuspectKey(std::string_view key) const {
        return m_suspectKeys.contains(key) || (m_shared != nullptr && m_shared->isSuspectKey(key));
    }

    /// Its own, and not the shared ones.
    const std::unordered_set<std::string_view>& wholeTexts() const { return m_whole; }

    /// Where these secrets lie inside `text`, in no order.
    std::vector<Span> find(std::string_view text) const;

private:
    bool isDigestOfSecret(std::string_view text) const;
    void addForms(std::string_view text);
    void addNeedle(std::string_view written);
    std::vector<Span> findAcrossSpace(std::string_view text) const;

    std::unordered_set<std::string_view> m_whole;
    std::unordered_set<std::string_view> m_holders;
    std::unordered_set<std::string_view> m_words;
    std::unordered_set<std::string_view> m_writtenNumbers;
    std::unordered_set<std::string_view> m_suspectKeys;
    std::unordered_set<std::uint64_t> m_fields;
    const SecretText* m_shared = nullptr;
    /// Of `m_whole` and `m_holders`. Few reports have a value that could be a digest, so they are made when one first
    /// asks.
    mutable std::unordered_set<std::string, TextHash, std::equal_to<>> m_digests;
    mutable std::unordered_set<std::string_view> m_digested;
    mutable std::size_t m_countDigested = 0;
    mutable std::mutex m_digestMutex;
    std::deque<std::string> m_owned;
    NeedleIndex m_needles;
    bool m_anyLostSpace = false;
    bool m_anyKeptSpace = false; ///< since too little would be left of it
};

} // namespace plandiff
