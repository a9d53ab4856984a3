#include "core/plan/configuration.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <set>

#include <fmt/format.h>

namespace plandiff {

std::string ConfigResource::address() const {
    return concat(module != nullptr ? module->prefix : "", raw["address"].text());
}

std::vector<json::Value> ConfigResource::provisioners() const {
    std::vector<json::Value> arguments;
    for (const json::Value provisioner : raw["provisioners"]) {
        arguments.push_back(provisioner["expressions"]);
    }
    return arguments;
}

Configuration::Configuration(json::Value raw) : m_raw(raw) {
    m_modules.push_back({.body = raw["root_module"]});
    // NOLINTNEXTLINE(modernize-loop-convert): the loop appends to the list
    for (std::size_t i = 0; i < m_modules.size(); ++i) {
        ConfigModule& module = m_modules[i];
        for (const json::Value resource : module.body["resources"]) {
            module.resources.emplace(resource["address"].text(), resource);
        }
        for (const json::Value call : module.body["module_calls"]) {
            m_modules.push_back(
                {fmt::format("{}module.{}.", module.prefix, call.key()), &module, call, call["module"]});
            module.children.emplace(call.key(), &m_modules.back());
        }
    }
}

ConfigResource Configuration::find(std::string_view address) const {
    const std::optional<Address> parsed = parseAddress(address);
    return parsed ? find(*parsed) : ConfigResource();
}

ConfigResource Configuration::find(const Address& address) const {
    const ConfigModule* module = &m_modules.front();
    for (const AddressStep& step : address.modules) {
        const auto child = module->children.find(step.name);
        if (child == module->children.end()) {
            return {};
        }
        module = child->second;
    }
    const auto resource = module->resources.find(address.resource);
    return {module, resource == module->resources.end() ? json::Value() : resource->second};
}

bool isBlock(json::Value expression) {
    if (expression.isArray()) {
        return true;
    }
    // A block can have an argument or a nested block that is itself called `references`.
    const json::Value references = expression["references"];
    const bool refers = references.isArray() && !references.at(0).isObject();
    return expression.size() > 0 && !expression["constant_value"].exists() && !refers;
}

std::vector<std::string_view> longestReferences(json::Value expression) {
    std::set<std::string_view> all;
    forEachExpression(expression, [&](json::Value single) {
        for (const json::Value reference : single["references"]) {
            all.insert(reference.text());
        }
    });
    std::vector<std::string_view> longest;
    std::ranges::copy_if(all, std::back_inserter(longest), [&](std::string_view reference) {
        return std::ranges::none_of(std::array{".", "["}, [&](const char* separator) {
            const std::string prefix = concat(reference, separator);
            const auto next = all.lower_bound(prefix);
            return next != all.end() && next->starts_with(prefix);
        });
    });
    return longest;
}

std::string_view soleVariable(json::Value expression) {
    const json::Value references = expression["references"];
    const std::string_view first = references.at(0).text();
    const bool alone = std::ranges::all_of(references, [&](json::Value other) { return other.text() == first; });
    if (!alone || !first.starts_with("var.") || first.find_first_of(".[", 4) != std::string_view::npos) {
        return {};
    }
    return first.substr(4);
}

} // namespace plandiff
