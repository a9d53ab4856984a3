// The providers' own names that decide what is secret, from resources/knowledge/secrets.txt.
#pragma once

#include "core/base/text.h"
#include "core/knowledge/tables.h"

namespace plandiff {

class SecretNames {
public:
    explicit SecretNames(const std::vector<TableRow>& rows);

    /// An argument of a provider block that is plainly no secret, such as `region`.
    bool isHarmlessProviderArgument(std::string_view name) const { return fitsAny(m_harmless, name); }
    /// It only sounds like a credential, as EC2's `http_tokens` does. `name` is in lower case.
    bool isSetting(std::string_view name) const { return fitsAny(m_settings, name); }
    /// A block in which `secret` is the name of one.
    bool refersToSecret(std::string_view name) const { return fitsAny(m_referring, name); }
    /// An ARN or the like, which is no credential even under a credential's name.
    bool isId(std::string_view text) const { return fitsAny(m_ids, text); }
    /// It says where in a vault a secret is kept.
    bool isAddressOfSecret(std::string_view text) const { return fitsAny(m_addresses, text) && !contains(text, "\n"); }
    /// All documents of a kind have the same few values under it, as a policy has under `Version`.
    bool isPlainDocumentKey(std::string_view key) const { return fitsAny(m_plainKeys, key); }
    /// The siblings that may hold the name of the value under `key`, as in `{name, value}`.
    std::span<const std::string_view> namingKeysOf(std::string_view key) const;

private:
    using Patterns = std::vector<std::string_view>;

    static bool fitsAny(const Patterns& patterns, std::string_view text);

    Patterns m_harmless;
    Patterns m_settings;
    Patterns m_referring;
    Patterns m_ids;
    Patterns m_addresses;
    Patterns m_plainKeys;
    std::vector<std::pair<std::string_view, Patterns>> m_pairs;
};

const SecretNames& secretNames();

} // namespace plandiff
