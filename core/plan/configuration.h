// An index of a plan's `configuration`: its modules, and the resources and expressions in them.
#pragma once

#include "core/json/document.h"
#include "core/plan/address.h"
#include "core/plan/entries.h"

#include <deque>
#include <string>
#include <unordered_map>

namespace plandiff {

/// A `variable` or `output` block.
struct Declaration {
    json::Value raw;

    std::string_view name() const { return raw.key(); }
    /// Only OpenTofu says that a variable is ephemeral.
    bool isSecret() const { return raw["sensitive"].isTrue() || raw["ephemeral"].isTrue(); }
    json::Value defaultValue() const { return raw["default"]; }
    json::Value expression() const { return raw["expression"]; }
};

/// An entry of `provider_config`.
struct ProviderConfig {
    json::Value raw;

    std::string_view key() const { return raw.key(); }
    /// The source address; empty before Terraform 1.2.
    std::string_view fullName() const { return raw["full_name"].text(); }
    std::string_view versionConstraint() const { return raw["version_constraint"].text(); }
    bool isInRootModule() const { return !raw["module_address"].exists(); }
    json::Value expressions() const { return raw["expressions"]; }
};

struct ConfigModule {
    std::string prefix; ///< "module.a.module.b.", or empty for the root module
    const ConfigModule* parent = nullptr;
    json::Value call; ///< the parent's entry in `module_calls`
    json::Value body;
    std::unordered_map<std::string_view, const ConfigModule*> children;
    std::unordered_map<std::string_view, json::Value> resources;

    std::vector<Declaration> variables() const { return viewsOf<Declaration>(body["variables"]); }
    std::vector<Declaration> outputs() const { return viewsOf<Declaration>(body["outputs"]); }
    Declaration variable(std::string_view name) const { return {body["variables"][name]}; }
    Declaration output(std::string_view name) const { return {body["outputs"][name]}; }
    /// The expressions that the call passes in.
    json::Value arguments() const { return call["expressions"]; }
    json::Value forEach() const { return call["for_each_expression"]; }
};

struct ConfigResource {
    const ConfigModule* module = nullptr;
    json::Value raw; ///< absent if the configuration has no such resource

    json::Value expressions() const { return raw["expressions"]; }
    json::Value forEach() const { return raw["for_each_expression"]; }
    std::string_view type() const { return raw["type"].text(); }
    bool isData() const { return raw["mode"].text() == "data"; }
    /// The arguments of each provisioner.
    std::vector<json::Value> provisioners() const;
    /// With no instance keys.
    std::string address() const;
};

class Configuration {
public:
    explicit Configuration(json::Value raw);
    Configuration(const Configuration&) = delete;
    Configuration& operator=(const Configuration&) = delete;

    /// The root module first, and each module before those that it calls.
    const std::deque<ConfigModule>& modules() const { return m_modules; }
    json::Value raw() const { return m_raw; }
    json::Value providers() const { return m_raw["provider_config"]; }
    std::vector<ProviderConfig> providerConfigs() const { return viewsOf<ProviderConfig>(providers()); }

    /// The block that declares the instance at `address`.
    ConfigResource find(std::string_view address) const;
    ConfigResource find(const Address& address) const;

private:
    json::Value m_raw;
    std::deque<ConfigModule> m_modules;
};

/// Whether a member of `expressions` is a nested block or a list of them, rather than an expression.
bool isBlock(json::Value expression);

/// Calls `visit` with each expression in `expression`, which may be one, a block or a list of blocks.
template <typename Visit>
void forEachExpression(json::Value expression, const Visit& visit) {
    if (!isBlock(expression)) {
        visit(expression);
        return;
    }
    for (const json::Value inner : expression) {
        forEachExpression(inner, visit);
    }
}

/// Absent unless the expression is a constant.
inline json::Value constantOf(json::Value expression) {
    return expression["constant_value"];
}

/// Terraform lists `a.b.c` together with `a.b`; only the longest says what is used.
std::vector<std::string_view> longestReferences(json::Value expression);

/// The variable that `expression` refers to, if it refers to nothing else and to no part of it; else empty.
std::string_view soleVariable(json::Value expression);

} // namespace plandiff
