// The providers' own names that decide what is secret, from resources/knowledge/secrets.txt.
#pragma once

#include "core/base/text.h"
#include "core/json/document.h"
#include "core/knowledge/tables.h"

namespace plandiff {

class SecretNames {
public:
    explicit SecretNames(const std::vector<TableRow>& rows);

    /// An argument of a provider block that is plainly no secret, such as `region`.
    bool isHarmlessProviderArgument(std::string_view name) const { return fitsAny(m_harmless, name); }
    /// It only sounds like a credential, as EC2's `http_tokens` does. `name` is in lower case.
    bool isSetting(std::string_view name) const { return fitsAny(m_settings, name); }
    /// One product's own word or whole name for a credential, in lower case.
    bool isCredential(std::string_view word) const { return fitsAny(m_credentials, word); }
    /// A value under that name is secret if it looks random. `name` is in lower case.
    bool isSuspect(std::string_view name) const { return fitsAny(m_suspects, name); }
    /// With `_pass` after it, it is where to forward to, and no password.
    bool forwards(std::string_view word) const { return fitsAny(m_forwarding, word); }
    /// All below that member of `object` is secret, as the data of a Kubernetes Secret is.
    bool holdsSecretContents(std::string_view key, json::Value object) const;
    bool mayHoldSecretContents(std::string_view key) const;
    /// The siblings that are true where the value under `key` is secret, as `masked` is for a variable of GitLab.
    std::span<const std::string_view> flagsOf(std::string_view key) const { return siblingsOf(m_flagged, key); }
    /// A block in which `secret` is the name of one.
    bool refersToSecret(std::string_view name) const { return fitsAny(m_referring, name); }
    /// An ARN or the like, which is no credential even under a credential's name.
    bool isId(std::string_view text) const { return fitsAny(m_ids, text); }
    /// It says where in a vault a secret is kept.
    bool isAddressOfSecret(std::string_view text) const { return fitsAny(m_addresses, text) && !contains(text, "\n"); }
    /// All documents of a kind have the same few values under it, as a policy has under `Version`.
    bool isPlainDocumentKey(std::string_view key) const { return fitsAny(m_plainKeys, key); }
    /// The siblings that may hold the name of the value under `key`, as in `{name, value}`.
    std::span<const std::string_view> namingKeysOf(std::string_view key) const { return siblingsOf(m_pairs, key); }

    /// A pair whose members may each be set by a dotted path of its own.
    struct FlatPair {
        std::string_view value;
        std::string_view name;
    };
    const std::vector<FlatPair>& flatPairs() const { return m_flatPairs; }

private:
    using Patterns = std::vector<std::string_view>;
    using Siblings = std::vector<std::pair<std::string_view, Patterns>>;

    struct Contents {
        std::string_view key;
        std::string_view sibling;
        std::string_view siblingValue;
    };

    static bool fitsAny(const Patterns& patterns, std::string_view text);
    static std::span<const std::string_view> siblingsOf(const Siblings& all, std::string_view key);

    Patterns m_harmless;
    Patterns m_settings;
    Patterns m_credentials;
    Patterns m_suspects;
    Patterns m_forwarding;
    Patterns m_referring;
    Patterns m_ids;
    Patterns m_addresses;
    Patterns m_plainKeys;
    Siblings m_pairs;
    Siblings m_flagged;
    std::vector<FlatPair> m_flatPairs;
    std::vector<Contents> m_contents;
};

std::vector<TableRow> secretNameRows();
const SecretNames& secretNames();

} // namespace plandiff
