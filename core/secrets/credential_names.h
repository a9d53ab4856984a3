// What a name says about the value under it.
#pragma once

#include "core/knowledge/secret_names.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace plandiff {

/// `password`, `DB_PASSWORD`, `clientSecret`, `private_key_pem`; not `token_ttl` or `secret_name`.
bool isCredentialName(std::string_view name);
/// A member of a credential that only says which one it is, or is a setting of it: `secret_name`, `ttl`.
bool isLabelName(std::string_view name);
/// `env[0].name` for `env[0].value`. Empty if `key` is not the value of such a pair.
std::string flatNamingKey(std::string_view key, const SecretNames::FlatPair& pair);
/// In lower case, of a name in snake, kebab, dotted or camel case.
std::string lastWordOf(std::string_view name);
/// Has a long run of letters and digits, as keys have and names do not.
bool looksRandom(std::string_view text);

/// Follows a path into a value, and knows at each step whether the names so far make it secret.
class Naming {
public:
    static Naming ofProviderBlock() { return Naming(Level::ProviderArgument); }
    /// For the `data` of a Kubernetes Secret.
    static Naming ofSecretData() { return Naming(Level::SecretData); }

    Naming() = default;

    /// `object` holds the member, if it is at hand: `{name, value}` pairs and Kubernetes Secrets are known by siblings.
    Naming member(std::string_view key, json::Value object = {}) const;
    /// `previous` is the element before it, which may be a flag such as `--password`.
    Naming element(json::Value previous) const;

    bool mayHide() const { return m_level != Level::Plain; }
    bool isOfProviderBlock() const { return m_level == Level::ProviderArgument; }
    bool isOfSecretData() const { return m_level == Level::SecretData; }
    /// Only a name further up makes it secret, as `api_key` does its `key`.
    bool isInherited() const { return m_isInherited; }
    /// Whether a string or a number here is secret.
    bool hides(std::string_view text) const;

private:
    enum class Level : std::uint8_t { Plain, Suspect, Login, Credential, SecretData, ProviderArgument };

    explicit Naming(Level level) : m_level(level) {}

    Level m_level = Level::Plain;
    bool m_isInherited = false;
    bool m_inReference = false;
    bool m_inTimeSetting = false;
};

} // namespace plandiff
