#include "core/secrets/credential_names.h"

#include "core/base/text.h"
#include "core/plan/configuration.h"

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

/// The name or address of a secret that is kept elsewhere, or a setting that no one would take for a password.
bool isReferenceOrSetting(std::string_view text) {
    const auto opensIt = [&](std::string_view opening) { return text.starts_with(opening); };
    constexpr std::array<std::string_view, 4> references{"arn:aws", "/subscriptions/",
                                                         "{{resolve:", "@Microsoft.KeyVault("};
    return std::ranges::any_of(references, opensIt) || (opensIt("projects/") && contains(text, "/secrets/")) ||
           isOneOf(text, {"true", "false", "null", "enabled", "disabled", "ENABLED", "DISABLED", "required", "optional",
                          "seconds", "minutes", "hours", "days"});
}

/// The name that a `{name, value}` pair gives to its `value`; else empty.
std::string_view nameOfPair(std::string_view key, json::Value object) {
    if (isOneOf(key, {"value", "Value", "ParameterValue", "parameter_value"})) {
        for (const std::string_view naming : {"name", "Name", "key", "Key", "ParameterKey", "parameter_name"}) {
            // In a configuration block, the name is an expression.
            if (const json::Value name = object[naming].isObject() ? constantOf(object[naming]) : object[naming];
                name.isString()) {
                return name.text();
            }
        }
    }
    return {};
}

} // namespace

bool isCredentialName(std::string_view name) {
    // Helm charts say so where they want the name of a Kubernetes Secret.
    if (const std::string last = lowerCased(name.substr(name.rfind('.') + 1));
        last.starts_with("existing") || endsWithAny(last, {"pullsecrets", "pull_secrets"})) {
        return false;
    }
    std::string word = lowerCased(takeLastWord(name));
    if (word == "string" && endsWithAny(lowerCased(name), {"connection", "connection_", "connection-"})) {
        return true;
    }
    // These say what form a credential has.
    while (isOneOf(word, {"b", "base", "binary", "data", "hash", "json", "openssh", "pem", "pkcs", "plaintext",
                          "string", "value", "wo"})) {
        word = lowerCased(takeLastWord(name));
    }
    const std::string qualifier = lowerCased(takeLastWord(name));
    if (word == "key" || word == "keys") {
        return isOneOf(qualifier,
                       {"access", "account", "api", "app", "auth", "client", "encryption", "integration", "license",
                        "master", "primary", "private", "secondary", "secret", "shared", "preshared", "signing"});
    }
    if (word == "tokens") {
        return !isOneOf(qualifier, {"http", "max", "min", "input", "output"}); // EC2's metadata setting, and counts
    }
    if (word == "auth") {
        return qualifier == "basic";
    }
    return isOneOf(word, {"pass", "pwd", "psk", "pat"}) ||
           endsWithAny(word, {"password", "passwords", "passwd", "passphrase", "secret", "secrets", "token",
                              "credential", "credentials", "apikey", "secretkey", "privatekey", "accesskey"});
}

bool isLabelName(std::string_view name) {
    return isOneOf(lowerCased(takeLastWord(name)),
                   {"name",    "username", "user",    "arn",  "from",     "namespace", "type",       "mode",
                    "version", "path",     "region",  "ttl",  "lifetime", "validity",  "length",     "days",
                    "hours",   "minutes",  "seconds", "unit", "units",    "algorithm", "description"});
}

bool isHarmlessProviderArgument(std::string_view name) {
    return name.starts_with("skip_") || isOneOf(name, {"alias",
                                                       "allowed_account_ids",
                                                       "config_context",
                                                       "config_path",
                                                       "default_labels",
                                                       "default_tags",
                                                       "environment",
                                                       "features",
                                                       "forbidden_account_ids",
                                                       "ignore_tags",
                                                       "location",
                                                       "max_retries",
                                                       "namespace",
                                                       "organization",
                                                       "owner",
                                                       "port",
                                                       "profile",
                                                       "project",
                                                       "region",
                                                       "retry_mode",
                                                       "role_arn",
                                                       "timeout",
                                                       "version",
                                                       "zone"});
}

bool looksRandom(std::string_view text) {
    constexpr std::size_t leastRun = 16; // no word is this long, and the parts of a UUID are shorter
    for (auto first = text.begin(); first != text.end();) {
        const std::string_view run(
            first, std::find_if_not(first, text.end(), [](char c) { return isAlphanumeric(c) || c == '+'; }));
        const bool mixesCase =
            std::ranges::count_if(run, isUpper) * 4 >= std::ssize(run) && std::ranges::any_of(run, isLower);
        if (run.size() >= leastRun && (mixesCase || std::ranges::any_of(run, isDigit))) {
            return true;
        }
        first = run.end() == text.end() ? run.end() : run.end() + 1;
    }
    return false;
}

Naming::Meaning::Meaning(std::string_view name) : credential(isCredentialName(name)), label(isLabelName(name)) {
    refersToSecret = isOneOf(name, {"secret", "secret_environment_variables", "secret_volumes"});
    const std::string word = lowerCased(takeLastWord(name));
    const std::string qualifier = lowerCased(takeLastWord(name));
    const bool isKnownKey = isOneOf(qualifier, {"", "public", "pub", "publishable", "site", "kms", "crypto", "s",
                                                "object", "cache", "idempotency", "host", "ssh"});
    mayBeCredential = (word == "key" && !isKnownKey) ||
                      isOneOf(word, {"auth", "authorization", "bearer", "jwt", "salt", "pepper", "seed", "cookie"});
    refersToSecret = refersToSecret || isOneOf(word, {"ref", "refs", "reference", "selector"});
    isAboutTime =
        isOneOf(word, {"units", "validity", "lifetime", "lifetimes", "ttl", "expiry", "expiration", "duration"});
}

Naming Naming::member(std::string_view key, const Meaning& meaning, json::Value object) const {
    Naming inner(m_level == Level::Suspect ? Level::Plain : m_level);
    inner.m_inReference = meaning.refersToSecret;
    inner.m_inTimeSetting = meaning.isAboutTime;
    if (m_level == Level::ProviderArgument) {
        inner.m_level = isHarmlessProviderArgument(key) ? Level::Plain : m_level;
    } else if (m_level == Level::SecretData ||
               (isOneOf(key, {"data", "stringData"}) && object["kind"].text() == "Secret")) {
        inner.m_level = Level::SecretData;
    } else if (meaning.label || (m_inReference && key == "secret") ||
               (m_inTimeSetting && endsWithAny(key, {"token", "Token"}))) {
        inner.m_level = Level::Plain;
    } else if (meaning.credential) {
        inner.m_level = Level::Credential;
    } else if (const std::string_view paired = nameOfPair(key, object); !paired.empty()) {
        inner.m_level = std::max(inner.m_level, Naming().member(paired).m_level);
    } else if (meaning.mayBeCredential) {
        inner.m_level = std::max(inner.m_level, Level::Suspect);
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
        return looksRandom(text) && !isReferenceOrSetting(text) && !contains(trimmed(text), "\n");
    case Level::Credential:
        return !isReferenceOrSetting(text);
    default:
        return true;
    }
}

} // namespace plandiff
