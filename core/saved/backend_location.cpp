#include "core/saved/backend_location.h"

#include "core/base/text.h"
#include "core/json/object_text.h"
#include "core/json/parser.h"

#include <algorithm>

namespace plandiff {
namespace {

/// A list of what is kept, so that a credential which a later backend adds is left out.
bool saysWhereStateIs(std::string_view setting) {
    return isOneOf(setting, {"path", "workspace_dir"}) ||                                             // local
           isOneOf(setting, {"bucket", "key", "prefix", "region", "workspace_key_prefix"}) ||         // object stores
           isOneOf(setting, {"endpoint", "endpoints", "s3", "storage_custom_endpoint"}) ||            // their servers
           isOneOf(setting, {"storage_account_name", "container_name", "environment"}) ||             // azurerm
           isOneOf(setting, {"hostname", "organization", "workspaces", "name", "project", "tags"}) || // remote, cloud
           isOneOf(setting, {"address", "datacenter"}) ||                                             // http, consul
           isOneOf(setting, {"conn_str", "schema_name", "table_name"}) ||                             // pg
           isOneOf(setting, {"host", "namespace", "secret_suffix", "config_context", "config_context_cluster"}) ||
           isOneOf(setting, {"url", "repo", "subpath", "container", "state_name", "object_name"}); // until 1.3
}

/// Of `name=value` in a URL's query or a PostgreSQL connection string.
bool signsIn(std::string_view parameter) {
    const std::string name = lowerCased(parameter.substr(0, parameter.find('=')));
    constexpr std::array words{"auth", "credential", "pass", "secret", "sig", "ssl", "token", "user", "x-amz-"};
    return std::ranges::any_of(words, [&](std::string_view word) { return contains(name, word); }) ||
           isOneOf(name, {"apikey", "api_key", "api-key", "access_key", "code", "jwt"});
}

std::string urlWithoutCredentials(std::string_view url) {
    const std::size_t host = url.find("://") + 3;
    const std::size_t query = std::min(url.find('?', host), url.size());
    const std::size_t login = url.substr(0, std::min(url.find('/', host), query)).rfind('@');
    std::string kept(url.substr(0, query));
    if (login != std::string_view::npos && login >= host) {
        kept.erase(host, login + 1 - host);
    }
    for (const std::string_view parameter : split(url.substr(std::min(query + 1, url.size())), '&')) {
        if (!parameter.empty() && !signsIn(parameter)) {
            kept += concat(contains(kept, "?") ? "&" : "?", parameter);
        }
    }
    return kept;
}

/// The other form of a PostgreSQL connection: `host=db dbname=states password='a b'`.
std::string serverAndDatabaseOf(std::string_view connection) {
    std::vector<std::string> kept;
    for (const std::string_view word : split(connection, ' ')) {
        if (isOneOf(word.substr(0, word.find('=')), {"host", "hostaddr", "port", "dbname", "service"})) {
            kept.emplace_back(word);
        }
    }
    return join(kept, " ");
}

bool isBuiltIn(std::string_view backend) {
    return isOneOf(backend, {"artifactory", "azurerm", "cloud", "consul", "cos", "etcd", "etcdv3", "gcs", "http",
                             "kubernetes", "local", "manta", "oci", "oss", "pg", "remote", "s3", "swift"});
}

/// A provider's state store has settings of its own, and any of them may say where the state is.
bool mayBeCredential(std::string_view setting) {
    return signsIn(setting) || contains(setting, "_key") || contains(setting, "cert");
}

enum class Kept : std::uint8_t { Listed, AllButCredentials, All };

/// Empty for what is not set: each release of the tool writes null for the settings that it adds.
std::string locationText(json::Value value, Kept settings) {
    if (value.isString()) {
        const std::string_view text = value.text();
        const std::string kept = contains(text, "://")       ? urlWithoutCredentials(text)
                                 : value.key() == "conn_str" ? serverAndDatabaseOf(text)
                                                             : std::string(text);
        return kept.empty() ? "" : json::stringText(kept);
    }
    std::string text;
    json::ContainerText container(text, value.isArray() ? json::Kind::Array : json::Kind::Object);
    for (const json::Value child : value) {
        if (value.isArray() || settings == Kept::All ||
            (settings == Kept::Listed ? saysWhereStateIs(child.key()) : !mayBeCredential(child.key()))) {
            if (const std::string kept = locationText(child, child.key() == "tags" ? Kept::All : settings);
                !kept.empty()) {
                container.next(child.key()) += kept;
            }
        }
    }
    container.close();
    return text.size() > 2 ? text : "";
}

} // namespace

std::string backendLocationOf(std::string_view type, std::string_view settings) {
    const auto parsed = json::parseEmbedded(settings);
    const std::string kept =
        parsed ? locationText(parsed->root(), isBuiltIn(type) ? Kept::Listed : Kept::AllButCredentials) : "";
    return concat(R"({"settings":)", kept.empty() ? "{}" : kept, R"(,"type":)", json::stringText(type), "}");
}

} // namespace plandiff
