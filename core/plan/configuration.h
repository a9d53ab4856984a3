// An index of a plan's `configuration`: its modules, and the resources and expressions in them.
#pragma once

#include "core/json/document.h"
#include "core/plan/address.h"

#include <deque>
#include <string>
#include <unordered_map>

namespace plandiff {

struct ConfigModule {
    std::string prefix; ///< "module.a.module.b.", or empty for the root module
    const ConfigModule* parent = nullptr;
    json::Value call; ///< the parent's entry in `module_calls`
    json::Value body;
    std::unordered_map<std::string_view, const ConfigModule*> children;
    std::unordered_map<std::string_view, json::Value> resources;
};

struct ConfigResource {
    const ConfigModule* module = nullptr;
    json::Value raw; ///< absent if the configuration has no such resource

    json::Value expressions() const { return raw["expressions"]; }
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
    json::Value providers() const { return m_raw["provider_config"]; }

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

/// Terraform lists `a.b.c` together with `a.b`; only the longest says what is used.
std::vector<std::string_view> longestReferences(json::Value expression);

/// The variable that `expression` refers to, if it refers to nothing else and to no part of it; else empty.
std::string_view soleVariable(json::Value expression);

} // namespace plandiff
