#include "core/secrets/source_values.h"

#include "core/base/text.h"
#include "core/json/parser.h"
#include "core/saved/hcl_outline.h"
#include "core/secrets/credential_names.h"

#include <set>

namespace plandiff {
namespace {

/// One line of a block, from either syntax.
struct SourceArgument {
    std::string module;
    std::string owner; ///< as in SourceItem
    std::string name;
    json::Value constant;
    std::string soleReference;
};

class SourceReader {
public:
    explicit SourceReader(const Plan& plan) {
        for (const std::string_view name : plan.variableNames()) {
            m_definitions.emplace(Symbol("", concat("var.", name)), SourceArgument{.constant = plan.variable(name)});
        }
    }

    void read(const SourceFile& file) {
        if (file.path.ends_with(".json")) {
            readJson(file.module, parse(file.text));
            return;
        }
        for (const SourceItem& item : outlineOf(file)) {
            if (!item.constant.empty() && (!item.isResource || item.name.ends_with("_wo"))) {
                add({item.module, item.owner, item.name, parse(item.constant), item.soleReference});
            }
        }
    }

    SourceValues finish() {
        for (std::set<Symbol> seen; !m_secretSymbols.empty();) {
            const Symbol symbol = std::move(m_secretSymbols.back());
            m_secretSymbols.pop_back();
            if (!seen.insert(symbol).second) {
                continue;
            }
            for (auto [definition, end] = m_definitions.equal_range(symbol); definition != end; ++definition) {
                addSecret(definition->second);
            }
        }
        return std::move(m_values);
    }

private:
    using Symbol = std::pair<std::string, std::string>; ///< a module, and `var.v`, `local.l` or `output.o` in it

    json::Value parse(std::string_view text) try {
        return m_values.owners.emplace_back(json::parse(std::make_shared<Bytes>(text)))->root();
    } catch (const json::ParseError&) {
        return {};
    }

    void add(const SourceArgument& argument) {
        const auto& [module, owner, name, constant, reference] = argument;
        const std::string kind = owner.substr(0, owner.find('.'));
        const std::string label = owner.substr(owner.find('.') + 1);
        if (kind == "var" || kind == "output") {
            if (isOneOf(name, {"sensitive", "ephemeral"}) && (constant.isTrue() || constant.text() == "true")) {
                m_secretSymbols.emplace_back(module, owner);
            } else if (name == "default" || name == "value") {
                define({module, owner}, label, argument);
            }
        } else if (kind == "local") {
            define({module, "local." + name}, name, argument);
        } else if (kind == "module") {
            define({calledModule(module, label), "var." + name}, name, argument);
        } else if (name.ends_with("_wo") || (kind == "provider" && isCredentialName(name))) {
            addSecret(argument);
        }
    }

    void define(Symbol symbol, const std::string& name, const SourceArgument& argument) {
        m_values.named.push_back({name, argument.constant});
        m_definitions.emplace(std::move(symbol), argument);
    }

    void addSecret(const SourceArgument& argument) {
        m_values.secret.push_back(argument.constant);
        if (!argument.soleReference.empty()) {
            m_secretSymbols.emplace_back(argument.module, argument.soleReference);
        }
    }

    void readJson(const std::string& module, json::Value root) {
        for (const auto& [type, owner, labels] : {std::tuple{"variable", "var", 1},
                                                  {"locals", "local", 0},
                                                  {"output", "output", 1},
                                                  {"module", "module", 1},
                                                  {"provider", "provider", 1},
                                                  {"resource", "resource", 2}}) {
            readJsonBlocks(module, owner, labels, root[type]);
        }
    }

    /// At each level, a list may stand for one object.
    void readJsonBlocks(const std::string& module, const std::string& owner, int labels, json::Value blocks) {
        for (const json::Value child : blocks) {
            if (blocks.isArray()) {
                readJsonBlocks(module, owner, labels, child);
            } else if (labels > 0) {
                readJsonBlocks(module, concat(owner, ".", child.key()), labels - 1, child);
            } else if (const std::string_view text = child.text(); text.starts_with("${") && text.ends_with('}')) {
                add({module, owner, std::string(child.key()), {}, std::string(text.substr(2, text.size() - 3))});
            } else {
                add({module, owner, std::string(child.key()), child});
            }
        }
    }

    SourceValues m_values;
    std::multimap<Symbol, SourceArgument> m_definitions;
    std::vector<Symbol> m_secretSymbols;
};

} // namespace

SourceValues valuesInSources(const Plan& plan) {
    if (plan.saved() == nullptr) {
        return {};
    }
    SourceReader reader(plan);
    for (const SourceFile& file : plan.saved()->files) {
        reader.read(file);
    }
    return reader.finish();
}

} // namespace plandiff
