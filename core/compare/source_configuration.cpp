#include "core/compare/source_configuration.h"

#include "core/base/text.h"
#include "core/fingerprint/declarations.h"
#include "core/json/builder.h"
#include "core/plan/references.h"
#include "core/plan/traversal.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace plandiff {
namespace {

/// Up to the first computed index, as the JSON has it.
std::string referenceText(const Traversal& traversal) {
    std::vector<std::string> names;
    for (const Traversal::Step& step : traversal.steps) {
        if (step.kind == Traversal::Step::Kind::ComputedKey) {
            break;
        }
        if (step.kind == Traversal::Step::Kind::Name) {
            names.emplace_back(step.text);
        }
    }
    return join(names, ".");
}

class ConfigurationWriter {
public:
    std::unique_ptr<json::Document> write(const ReferenceGraph& graph) {
        Members providers;
        for (const Symbol& symbol : graph.symbols()) {
            if (symbol.kind == Symbol::Kind::Provider) {
                providers[symbol.address()] = object(partsOf(symbol));
            }
        }
        // Each module comes after its caller, so in reverse those that it calls are written first.
        for (const SymbolModule& module : std::views::reverse(graph.modules())) {
            m_modules[&module] = bodyOf(module);
        }
        return m_out.finish(
            object({{"provider_config", object(providers)}, {"root_module", m_modules[&graph.root()]}}));
    }

private:
    using Members = std::map<std::string, json::Node, std::less<>>;

    json::Node text(std::string_view content) { return m_out.scalar(json::Kind::String, content); }

    json::Node object(const Members& members) {
        std::vector<json::Node> named;
        for (const auto& [key, value] : members) {
            named.push_back(m_out.named(key, value));
        }
        return m_out.object(std::move(named)).value_or(json::Node());
    }

    json::Node expressionOf(const Symbol& symbol) {
        std::set<std::string> references;
        std::string code;
        for (const SourceItem* item : symbol.sources) {
            code += item->essence;
            for (const Traversal& traversal : traversalsIn(*item)) {
                if (!traversal.isCall) {
                    references.insert(referenceText(traversal));
                }
            }
        }
        std::vector<json::Node> list;
        std::ranges::transform(references, std::back_inserter(list), [&](const auto& name) { return text(name); });
        return list.empty() ? object({{"constant_value", text(code)}}) : object({{"references", m_out.array(list)}});
    }

    Members partsOf(const Symbol& block) {
        Members members;
        Members arguments;
        for (const Symbol* part : block.parts) {
            if (part->kind == Symbol::Kind::Argument) {
                arguments[std::string(part->name)] = expressionOf(*part);
            } else if (part->kind == Symbol::Kind::Repetition) {
                members[concat(part->name, "_expression")] = expressionOf(*part);
            } else if (part->name == "provisioner") {
                members["provisioners"] = m_out.array({expressionOf(*part)});
            } else if (part->kind == Symbol::Kind::DependsOn) {
                // It decides no value, so its references are not to be followed.
                members["depends_on"] = object({{"constant_value", expressionOf(*part)}});
            }
        }
        members["expressions"] = object(arguments);
        return members;
    }

    json::Node resource(const Symbol& block) {
        Members members = partsOf(block);
        const std::vector<std::string_view> names = namesIn(block.name);
        if (names.size() >= 2) {
            members["mode"] = text(names.size() > 2 ? names.front() : "managed");
            members["type"] = text(names[names.size() - 2]);
            members["name"] = text(names.back());
        }
        for (const Reference& input : block.inputs) {
            if (input.target->kind == Symbol::Kind::Provider) {
                members["provider_config_key"] = text(input.target->address());
            }
        }
        return object(members);
    }

    json::Node bodyOf(const SymbolModule& module) {
        std::vector<json::Node> resources;
        Members variables;
        Members outputs;
        Members calls;
        for (const auto& [key, block] : module.blocks) {
            const std::string name(block->name);
            if (block->kind == Symbol::Kind::Resource) {
                resources.push_back(resource(*block));
            } else if (block->kind == Symbol::Kind::Variable) {
                variables[name] = object({{"default", expressionOf(*block)}});
            } else if (block->kind == Symbol::Kind::Output) {
                outputs[name] = object({{"expression", expressionOf(*block)}});
            }
        }
        for (const auto& [name, child] : module.children) {
            Members call = partsOf(*child->call);
            call["module"] = m_modules[child];
            calls[std::string(name)] = object(call);
        }
        return object({{"resources", m_out.array(resources)},
                       {"variables", object(variables)},
                       {"outputs", object(outputs)},
                       {"module_calls", object(calls)}});
    }

    json::Builder m_out;
    std::map<const SymbolModule*, json::Node> m_modules;
};

} // namespace

std::unique_ptr<json::Document> configurationFromSources(const Plan& plan) {
    return ConfigurationWriter().write(plan.references());
}

} // namespace plandiff
