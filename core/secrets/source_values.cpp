#include "core/secrets/source_values.h"

#include "core/base/text.h"
#include "core/hcl/outline.h"
#include "core/json/parser.h"
#include "core/secrets/credential_names.h"

#include <optional>
#include <set>

namespace plandiff {
namespace {

/// One line of a block, from either syntax.
struct SourceArgument {
    std::string module;
    std::string owner; ///< as in SourceItem
    std::string name;
    json::Value constant;
    json::Value passedOn;
};

/// A module, and `var.v`, `local.l` or `output.o` in it, or a block for its `for_each`.
using Symbol = std::pair<std::string, std::string>;

/// Of a symbol's value, each member of one name at any depth, since `merge` and computed keys leave the path unknown.
struct Part {
    Symbol symbol;
    std::string member; ///< empty for the whole value

    auto operator<=>(const Part&) const = default;
};

constexpr std::string_view anyMember = "*";

std::string stillSought(const std::string& member, json::Value parent, json::Value child) {
    return parent.isObject() && (member == anyMember || member == child.key()) ? "" : member;
}

/// The names in `${local.a["b"][var.k].c}`, without the computed key. Empty if the text is more than a reference.
std::vector<std::string> stepsOf(std::string_view text) {
    if (!text.starts_with("${") || !text.ends_with('}')) {
        return {};
    }
    std::vector<std::string> steps;
    for (const HclToken& token : lexHcl(trimmed(text.substr(2, text.size() - 3)))) {
        if (token.depth == 0 && token.kind == HclToken::Kind::Sign && !isOneOf(token.text, {".", "[", "]", "*"})) {
            return {};
        }
        if (token.depth == 0 ? token.kind == HclToken::Kind::Name
                             : token.kind == HclToken::Kind::Text && token.depth == 2) {
            steps.emplace_back(token.text);
        }
    }
    return steps;
}

std::optional<Part> partReferredTo(const SourceArgument& from, std::string_view text) {
    const std::vector<std::string> steps = stepsOf(text);
    if (steps.size() < 2) {
        return std::nullopt;
    }
    const auto memberAfter = [&](std::size_t count) { return steps.size() > count ? steps.back() : ""; };
    if (steps[0] == "each" && steps[1] == "value") {
        return Part{{from.module, from.owner}, steps.size() > 2 ? steps.back() : std::string(anyMember)};
    }
    if (steps[0] == "module" && steps.size() > 2) {
        return Part{{calledModule(from.module, steps[1]), "output." + steps[2]}, memberAfter(3)};
    }
    return isOneOf(steps[0], {"var", "local"})
               ? std::optional(Part{{from.module, concat(steps[0], ".", steps[1])}, memberAfter(2)})
               : std::nullopt;
}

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
            if (!item.constant.empty() && (!item.isResource || item.name.ends_with("_wo") || item.name == "for_each")) {
                add({item.module, item.owner, item.name, parse(item.constant), parse(item.passedOn)});
            }
        }
    }

    SourceValues finish() {
        for (std::set<Part> seen; !m_secretParts.empty();) {
            const Part part = std::move(m_secretParts.back());
            m_secretParts.pop_back();
            if (!seen.insert(part).second) {
                continue;
            }
            for (auto [definition, end] = m_definitions.equal_range(part.symbol); definition != end; ++definition) {
                addSecret(definition->second, part.member);
            }
        }
        return std::move(m_values);
    }

private:
    json::Value parse(std::string_view text) try {
        return m_values.owners.emplace_back(json::parse(std::make_shared<Bytes>(text)))->root();
    } catch (const json::ParseError&) {
        return {};
    }

    void add(const SourceArgument& argument) {
        const auto& [module, owner, name, constant, passedOn] = argument;
        const std::string kind = owner.substr(0, owner.find('.'));
        const std::string label = owner.substr(owner.find('.') + 1);
        if (kind == "var" || kind == "output") {
            if (isOneOf(name, {"sensitive", "ephemeral"}) && (constant.isTrue() || constant.text() == "true")) {
                m_secretParts.push_back({.symbol = {module, owner}});
            } else if (name == "default" || name == "value") {
                define({module, owner}, label, argument);
            }
        } else if (kind == "local") {
            define({module, "local." + name}, name, argument);
        } else if (name == "for_each") {
            define({module, owner}, name, argument);
        } else if (kind == "module") {
            define({calledModule(module, label), "var." + name}, name, argument);
        } else if (name.ends_with("_wo") || (kind == "provider" && isCredentialName(name))) {
            addSecret(argument, "");
        }
    }

    void define(Symbol symbol, const std::string& name, const SourceArgument& argument) {
        m_values.named.push_back({name, argument.constant});
        m_definitions.emplace(std::move(symbol), argument);
    }

    void addSecret(const SourceArgument& argument, const std::string& member) {
        addConstants(argument.constant, member);
        addReferences(argument, argument.passedOn, member);
    }

    void addConstants(json::Value value, const std::string& member) {
        if (member.empty()) {
            m_values.secret.push_back(value);
            return;
        }
        for (const json::Value child : value) {
            addConstants(child, stillSought(member, value, child));
        }
    }

    void addReferences(const SourceArgument& argument, json::Value value, const std::string& member) {
        if (std::optional<Part> part = partReferredTo(argument, value.text())) {
            part->member = member.empty() || (member == anyMember && !part->member.empty()) ? part->member : member;
            m_secretParts.push_back(std::move(*part));
        }
        for (const json::Value child : value) {
            addReferences(argument, child, stillSought(member, value, child));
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
            } else {
                const bool isComputed = child.text().starts_with("${");
                add({module, owner, std::string(child.key()), isComputed ? json::Value() : child, child});
            }
        }
    }

    SourceValues m_values;
    std::multimap<Symbol, SourceArgument> m_definitions;
    std::vector<Part> m_secretParts;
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
