#include "core/secrets/credential_names.h"

#include "core/base/pattern.h"
#include "core/base/text.h"
#include "core/knowledge/secret_names.h"
#include "core/plan/configuration.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>

namespace plandiff {
namespace {

/// Takes the last word off a name in snake, kebab, dotted or camel case.
std::string_view takeLastWord(std::string_view& name) {
    std::size_t end = name.size();
    while (end > 0 && !isLower(name[end - 1]) && !isUpper(name[end - 1])) {
        --end;
    }
    std::size_t start = end;
    while (start > 0 && isLower(name[start - 1])) {
        --start;
    }
    if (start < end) {
        start -= start > 0 && isUpper(name[start - 1]) ? 1 : 0;
    } else {
        while (start > 0 && isUpper(name[start - 1])) {
            --start;
        }
    }
    const std::string_view word = name.substr(start, end - start);
    name = name.substr(0, start);
    return word;
}

bool endsWithAny(std::string_view word, std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view ending) { return word.ends_with(ending); });
}

/// All of it only names a value that something else fills in: `${{ secrets.NPM }}`, `${DB_PASSWORD}`.
bool isFilledInElsewhere(std::string_view text) {
    const std::size_t first = text.find_first_not_of("${ ");
    const std::size_t last = text.find_last_not_of("} ");
    return (text.starts_with("${") || text.starts_with("{{")) && text.ends_with('}') && first <= last &&
           std::ranges::all_of(text.substr(first, last + 1 - first),
                               [](char c) { return isAlphanumeric(c) || c == '_' || c == '.' || c == '-'; });
}

/// A call with no arguments, such as `gen_random_uuid()`. An argument could hold a secret.
bool isBareCall(std::string_view text) {
    return text.ends_with("()") && contains(text, "_") &&
           std::ranges::all_of(text.substr(0, text.size() - 2), [](char c) { return isLower(c) || c == '_'; });
}

/// The name or address of a secret that is kept elsewhere, or a setting that no one would take for a password.
bool isReferenceOrSetting(std::string_view text) {
    return secretNames().isId(text) || secretNames().isAddressOfSecret(text) || isFilledInElsewhere(text) ||
           isBareCall(text) ||
           isOneOf(text, {"true",     "false",    "null",    "NULL",    "enabled", "disabled", "ENABLED", "DISABLED",
                          "required", "optional", "on",      "off",     "yes",     "no",       "none",    "read",
                          "write",    "inherit",  "seconds", "minutes", "hours",   "days"});
}

/// `app:heron`; not `host:8080`, `https://host` or `app:$PASSWORD`.
bool looksLikeLogin(std::string_view text) {
    static const RE2 login(R"~([\w.@-]+:\d*[^\d\s/:$][^\s:]*)~", RE2::Latin1);
    return RE2::FullMatch({text.data(), text.size()}, login);
}

/// In a configuration block, it is an expression.
json::Value valueOf(json::Value sibling) {
    return sibling.isObject() ? constantOf(sibling) : sibling;
}

bool isFlaggedSecret(std::string_view key, json::Value object) {
    return std::ranges::any_of(secretNames().flagsOf(key),
                               [&](std::string_view flag) { return valueOf(object[flag]).isTrue(); });
}

/// The name that a `{name, value}` pair gives to its `value`, if that may make it secret; else empty.
std::string_view nameOfPair(std::string_view key, json::Value object) {
    for (const std::string_view naming : secretNames().namingKeysOf(key)) {
        for (const json::Value sibling : object.isObject() ? object : json::Value()) {
            const json::Value name = valueOf(sibling);
            if (name.isString() && matchesPattern(naming, sibling.key()) && Naming().member(name.text()).mayHide()) {
                return name.text();
            }
        }
    }
    for (const SecretNames::FlatPair& pair : secretNames().flatPairs()) {
        if (const std::string naming = flatNamingKey(key, pair); !naming.empty()) {
            return object[naming].text();
        }
    }
    return {};
}

} // namespace

std::string flatNamingKey(std::string_view key, const SecretNames::FlatPair& pair) {
    const std::size_t start = key.size() - pair.value.size();
    return key.size() > pair.value.size() && key.ends_with(pair.value) && key[start - 1] == '.'
               ? concat(key.substr(0, start), pair.name)
               : "";
}

bool isCredentialName(std::string_view name) {
    if (secretNames().isSetting(lowerCased(name.substr(name.rfind('.') + 1)))) {
        return false;
    }
    if (secretNames().isCredential(lowerCased(name))) {
        return true;
    }
    std::string word = lowerCased(takeLastWord(name));
    if (word == "string" && endsWithAny(lowerCased(name), {"connection", "connection_", "connection-"})) {
        return true;
    }
    // These say what form a credential has.
    while (isOneOf(word, {"b", "base", "binary", "data", "hash", "json", "openssh", "pem", "pkcs", "plaintext",
                          "string", "txt", "value", "wo"})) {
        word = lowerCased(takeLastWord(name));
    }
    const std::string qualifier = lowerCased(takeLastWord(name));
    if (word == "key" || word == "keys") {
        return isOneOf(qualifier, {"access", "account", "api", "app", "auth", "client", "encryption", "integration",
                                   "license", "master", "primary", "private", "secondary", "secret", "shared",
                                   "preshared", "signing", "sync"});
    }
    if (word == "tokens") {
        return !isOneOf(qualifier, {"max", "min", "input", "output"}); // counts
    }
    if (secretNames().isCredential(concat(qualifier, "_", word))) {
        return true;
    }
    if (word == "auth") {
        return qualifier == "basic";
    }
    if (word == "pass") {
        return !secretNames().forwards(qualifier);
    }
    return isOneOf(word, {"pw", "pwd", "psk", "pat", "dbpass", "adminpass", "rootpass", "userpass"}) ||
           secretNames().isCredential(word) ||
           endsWithAny(word, {"password", "passwords", "passwd", "passphrase", "secret", "secrets", "token",
                              "credential", "credentials", "apikey", "secretkey", "privatekey", "accesskey"});
}

bool isLabelName(std::string_view name) {
    return isOneOf(lowerCased(takeLastWord(name)),
                   {"name",    "username", "user",    "arn",  "from",     "namespace", "type",        "mode",
                    "version", "path",     "region",  "ttl",  "lifetime", "validity",  "length",      "days",
                    "hours",   "minutes",  "seconds", "unit", "units",    "algorithm", "description", "format"});
}

std::string lastWordOf(std::string_view name) {
    return lowerCased(takeLastWord(name));
}

bool looksRandom(std::string_view text) {
    constexpr std::size_t leastRun = 16;      // no word is this long, and the parts of a UUID are shorter
    constexpr std::size_t leastMixedRun = 12; // of capitals, small letters and digits, which few names mix
    for (auto first = text.begin(); first != text.end();) {
        const std::string_view run(
            first, std::find_if_not(first, text.end(), [](char c) { return isAlphanumeric(c) || c == '+'; }));
        const bool mixesCase =
            std::ranges::count_if(run, isUpper) * 4 >= std::ssize(run) && std::ranges::any_of(run, isLower);
        const bool hasDigit = std::ranges::any_of(run, isDigit);
        if (run.size() >= (mixesCase && hasDigit ? leastMixedRun : leastRun) && (mixesCase || hasDigit)) {
            return true;
        }
        first = run.end() == text.end() ? run.end() : run.end() + 1;
    }
    return false;
}

namespace {

/// What one name says by itself.
struct Meaning {
    bool credential;
    bool mayBeCredential; ///< `stripe_key`: only the value can tell
    bool mayBeLogin;      ///< `proxy_auth`: it may also be a user and a password
    bool label;
    bool refersToSecret;  ///< `secret_key_ref`: the `secret` in it is a name
    bool isAboutTime;     ///< `token_validity_units`: the `access_token` in it is a setting
    bool hangsOnSiblings; ///< `value`, `data`: the members beside it may make it secret
};

Meaning readMeaningOf(std::string_view name) {
    std::string_view rest = name;
    const std::string word = lowerCased(takeLastWord(rest));
    const std::string qualifier = lowerCased(takeLastWord(rest));
    const bool isKnownKey = isOneOf(qualifier, {"", "public", "pub", "publishable", "site", "kms", "crypto", "s",
                                                "object", "cache", "idempotency", "host", "ssh"});
    const auto isFlatValue = [&](const SecretNames::FlatPair& pair) { return !flatNamingKey(name, pair).empty(); };
    return {
        .credential = isCredentialName(name),
        .mayBeCredential = secretNames().isSuspect(lowerCased(name)) || (word == "key" && !isKnownKey) ||
                           isOneOf(word, {"auth", "authorization", "bearer", "jwt", "salt", "pepper", "seed", "cookie",
                                          "sig", "webhook"}) ||
                           (qualifier == "webhook" && isOneOf(word, {"url", "uri"})),
        .mayBeLogin = word == "auth",
        .label = isLabelName(name),
        .refersToSecret = secretNames().refersToSecret(name) || isOneOf(word, {"ref", "refs", "reference", "selector"}),
        .isAboutTime =
            isOneOf(word, {"units", "validity", "lifetime", "lifetimes", "ttl", "expiry", "expiration", "duration"}),
        .hangsOnSiblings = secretNames().mayHoldSecretContents(name) || !secretNames().namingKeysOf(name).empty() ||
                           !secretNames().flagsOf(name).empty() ||
                           std::ranges::any_of(secretNames().flatPairs(), isFlatValue)};
}

/// A plan repeats a few hundred names a million times, so each thread remembers the last that it met.
Meaning meaningOf(std::string_view name) {
    struct Recent {
        std::array<char, 41> name;
        std::uint8_t size;
        Meaning meaning;
    };
    thread_local std::array<Recent, 768> recents;
    if (name.empty() || name.size() > recents.front().name.size()) {
        return readMeaningOf(name);
    }
    // Three bytes are quicker than a hash of all. Names that share them lie side by side.
    constexpr std::size_t mostTried = 8;
    const auto byteAt = [&](std::size_t i) -> std::uint64_t { return static_cast<unsigned char>(name[i]); };
    const std::uint64_t sample = byteAt(0) | (byteAt(name.size() / 2) << 8U) | (byteAt(name.size() - 1) << 16U);
    const auto tried =
        std::span(recents).subspan(mixHash(name.size(), sample) % (recents.size() - mostTried), mostTried);
    const auto found = std::ranges::find_if(tried, [&](const Recent& recent) {
        return recent.size == 0 || std::string_view(recent.name.data(), recent.size) == name;
    });
    Recent& recent = found != tried.end() ? *found : tried.front();
    if (found == tried.end() || recent.size == 0) {
        std::ranges::copy(name, recent.name.begin());
        recent.size = static_cast<std::uint8_t>(name.size());
        recent.meaning = readMeaningOf(name);
    }
    return recent.meaning;
}

} // namespace

Naming Naming::member(std::string_view key, json::Value object) const {
    const Meaning meaning = meaningOf(key);
    Naming inner(m_level < Level::Credential ? Level::Plain : m_level);
    inner.m_inReference = meaning.refersToSecret;
    inner.m_inTimeSetting = meaning.isAboutTime;
    if (m_level == Level::ProviderArgument) {
        inner.m_level = secretNames().isHarmlessProviderArgument(key) ? Level::Plain : m_level;
    } else if (m_level == Level::SecretData ||
               (meaning.hangsOnSiblings && secretNames().holdsSecretContents(key, object))) {
        inner.m_level = Level::SecretData;
    } else if (meaning.label || (m_inReference && key == "secret") ||
               (m_inTimeSetting && endsWithAny(key, {"token", "Token"}))) {
        inner.m_level = Level::Plain;
    } else if (meaning.credential || (meaning.hangsOnSiblings && isFlaggedSecret(key, object))) {
        inner.m_level = Level::Credential;
    } else if (const std::string_view paired = meaning.hangsOnSiblings ? nameOfPair(key, object) : "";
               !paired.empty()) {
        inner.m_level = std::max(inner.m_level, Naming().member(paired).m_level);
    } else if (meaning.mayBeCredential) {
        inner.m_level = std::max(inner.m_level, meaning.mayBeLogin ? Level::Login : Level::Suspect);
    } else {
        inner.m_isInherited = true;
    }
    return inner;
}

Naming Naming::element(json::Value previous) const {
    const std::string_view flag = previous.text();
    return !mayHide() && flag.starts_with("--") && !contains(flag, "=") && !contains(flag, " ") ? member(flag) : *this;
}

bool Naming::hides(std::string_view text) const {
    switch (m_level) {
    case Level::Plain:
        return false;
    case Level::Suspect:
    case Level::Login:
        return (looksRandom(text) || (m_level == Level::Login && looksLikeLogin(text))) &&
               !isReferenceOrSetting(text) && !contains(trimmed(text), "\n");
    case Level::Credential:
        return !isReferenceOrSetting(text);
    default:
        return true;
    }
}

} // namespace plandiff
