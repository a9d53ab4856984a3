#include "core/secrets/credential_names.h"

#include <algorithm>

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

bool isNameCharacter(char c) {
    return isAlphanumeric(c) || c == '_' || c == '-' || c == '.';
}

/// `at` is the colon of `://`.
Span urlPassword(std::string_view text, std::size_t at) {
    const std::size_t start = at + 3;
    const std::string_view authority = text.substr(start, text.find_first_of("/ \t\r\n\"'", start) - start);
    const std::size_t end = authority.rfind('@');
    const std::size_t colon = authority.find(':');
    return end != std::string_view::npos && colon < end ? Span{start + colon + 1, start + end} : Span();
}

/// `at` is the `=`, `:` or space after a name.
Span assignedValue(std::string_view text, std::size_t at) {
    std::size_t nameEnd = at;
    while (nameEnd > 0 && at - nameEnd < 2 && (text[nameEnd - 1] == '"' || text[nameEnd - 1] == ' ')) {
        --nameEnd;
    }
    std::size_t nameStart = nameEnd;
    while (nameStart > 0 && isNameCharacter(text[nameStart - 1])) {
        --nameStart;
    }
    const std::string_view name = text.substr(nameStart, nameEnd - nameStart);
    // A bare colon is a separator, as in an ARN or an IAM action. A space assigns only after a flag or in a header.
    const bool colonAssigns = at + 1 < text.size() && (text[at + 1] == ' ' || text[at - 1] == '"');
    const bool assigns = text[at] == ' ' ? nameEnd == at && (name.starts_with("--") || name == "Bearer")
                                         : text[at] == '=' || colonAssigns;
    const std::size_t start = assigns && (name == "Bearer" || isCredentialName(name))
                                  ? text.find_first_not_of(' ', at + 1)
                                  : std::string_view::npos;
    if (start == std::string_view::npos || (text[at] == ' ' && text[start] == '-')) {
        return {};
    }
    const bool quoted = text[start] == '"' || text[start] == '\'';
    const std::size_t first = start + (quoted ? 1 : 0);
    const std::size_t end =
        quoted ? text.find_first_of(std::string{text[start], '\n'}, first) : text.find_first_of(" \t\r\n;&\"'", first);
    const std::string_view value = text.substr(first, end - first);
    const bool isReference =
        value.empty() || value.front() == '$' || (!quoted && contains("{[(`=|>", value.substr(0, 1)));
    return isReference || isOneOf(value, {"true", "false", "null"}) ? Span() : Span{first, first + value.size()};
}

} // namespace

bool isCredentialName(std::string_view name) {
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
                       {"access", "account", "api", "app", "auth", "client", "encryption", "license", "master",
                        "primary", "private", "secondary", "secret", "shared", "preshared", "signing"});
    }
    if (word == "tokens") {
        return !isOneOf(qualifier, {"http", "max", "min", "input", "output"}); // EC2's metadata setting, and counts
    }
    return isOneOf(word, {"pass", "pwd"}) ||
           endsWithAny(word, {"password", "passwords", "passwd", "passphrase", "secret", "secrets", "token",
                              "credential", "credentials", "apikey", "secretkey", "privatekey", "accesskey"});
}

bool isLabelName(std::string_view name) {
    return isOneOf(lowerCased(takeLastWord(name)),
                   {"name", "username", "user", "arn", "from", "namespace", "type", "mode", "version", "path"});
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

std::vector<Span> findInlineCredentials(std::string_view text) {
    std::vector<Span> spans;
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (text[at] != ':' && text[at] != '=' && text[at] != ' ') {
            continue;
        }
        if (const Span span = text.substr(at, 3) == "://" ? urlPassword(text, at) : assignedValue(text, at);
            span.begin < span.end && text[span.begin] != '$') {
            spans.push_back(span);
            at = span.end;
        }
    }
    return spans;
}

} // namespace plandiff
