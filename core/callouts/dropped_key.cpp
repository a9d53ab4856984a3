// `dropped-key`: when Terraform converts an object to an attribute's type, it drops unknown keys in silence.
#include "core/base/text.h"
#include "core/callouts/evidence.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace plandiff {
namespace {

using Shape = SchemaType::Shape;

std::size_t editDistance(std::string_view first, std::string_view second) {
    std::vector<std::size_t> row(second.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : first) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t substituted = diagonal + (letter == second[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({substituted, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

/// Empty if no key is near enough to be what was meant.
template <typename Members>
std::string_view nearestKey(std::string_view key, const Members& candidates) {
    constexpr std::size_t longestName = 64;     // no attribute is longer, and the distance is quadratic
    constexpr std::size_t mostAttributes = 300; // no object has more: this is a map, and its keys are no one's typos
    if (candidates.size() > mostAttributes) {
        return {};
    }
    std::string_view nearest;
    std::size_t least = std::max<std::size_t>(3, (key.size() / 3) + 1);
    for (const auto& [candidate, member] : candidates) {
        if (key.size() > longestName || candidate.size() > longestName) {
            continue;
        }
        const bool isPart =
            key.size() >= 4 && (candidate.ends_with(concat("_", key)) || candidate.starts_with(concat(key, "_")));
        if (const std::size_t distance = isPart ? 2 : editDistance(key, candidate); distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

/// All that the plan holds at one place, whatever the indexes: a set does not keep the written order.
struct Planned {
    std::vector<PlanValue> items;
    std::map<std::string_view, Planned> members;
    std::vector<Planned> elements; ///< at most one
    bool expanded = false;
    bool holdsUnknown = false;
    bool holdsObject = false;

    void add(const PlanValue& item) {
        items.push_back(item);
        holdsUnknown = holdsUnknown || item.isUnknown();
        holdsObject = holdsObject || item.isObject();
    }

    void expand() {
        if (std::exchange(expanded, true)) {
            return;
        }
        for (const PlanValue& item : items) {
            for (const std::string_view key : item.keys()) {
                members[key].add(item.member(key));
            }
            for (const PlanValue& element : item.elements()) {
                elements.resize(1);
                elements.front().add(element);
            }
        }
    }
};

/// A map has one type of value and only the keys that were written.
bool isProvablyObject(const Planned& planned, const ConfigValue& written) {
    std::set<json::Kind> kinds;
    for (const auto& [key, member] : planned.members) {
        const json::Value value = member.items.front().value();
        if (!value.isSet() && !written.member(key).exists()) {
            return true;
        }
        if (value.isSet()) {
            kinds.insert(value.isTrue() ? json::Kind::False : value.kind());
        }
    }
    return kinds.size() > 1;
}

struct Dropped {
    Path path;
    std::string_view meant;
    std::string variable; ///< empty if the key is written in the block itself
};

/// Rules out, once for all instances of a block, the arguments that can hold no key.
bool mayHoldKeys(const ConfigValue& written) {
    if (written.isOpaque()) {
        return !soleVariable(written.raw()).empty();
    }
    return (written.isObject() && !written.isBlock()) ||
           std::ranges::any_of(written.children(), [](const auto& child) { return mayHoldKeys(child.second); });
}

class DropFinder {
public:
    DropFinder(const Plan& plan, const ConfigResource& block) : m_plan(plan), m_block(block) {
        m_arguments = ConfigValue::arguments(block).children();
        std::erase_if(m_arguments, [](const auto& argument) { return !mayHoldKeys(argument.second); });
    }

    /// Of one instance of the block.
    std::vector<Dropped> droppedFrom(const ResourceChange& entry, const Schema* schema) {
        m_creates = entry.change.action() == Action::Create;
        for (const auto& [name, written] : m_arguments) {
            const PlanValue value = entry.change.after().member(name);
            PlanValue& lastWhole = m_lastWhole[{name, m_creates}];
            if (!value.isContainer() || sameValue(value, lastWhole)) {
                continue;
            }
            const std::size_t earlier = m_dropped.size();
            Planned planned;
            planned.add(value);
            m_path = {std::string(name)};
            visit(written, planned, schemaTypeOf(entry.raw, schema).member(name));
            lastWhole = m_dropped.size() == earlier ? value : lastWhole;
        }
        return std::exchange(m_dropped, {});
    }

private:
    void visit(const ConfigValue& written, Planned& planned, const SchemaType& schema) {
        if (schema.shape() == Shape::Dynamic || planned.holdsUnknown) {
            return;
        }
        if (written.isOpaque()) {
            visitVariable(written.raw(), planned, schema);
            return;
        }
        if (written.raw().size() == 0) {
            return;
        }
        planned.expand();
        if (written.isObject() && planned.holdsObject) {
            visitObject(written, planned, schema);
        } else if (written.isArray() && !planned.elements.empty()) {
            std::size_t index = 0;
            for (const auto& [none, element] : written.children()) {
                m_path.emplace_back(index++);
                visit(element, planned.elements.front(), schema.element());
                m_path.pop_back();
            }
        }
    }

    void visitObject(const ConfigValue& written, Planned& planned, const SchemaType& schema) {
        std::optional<bool> isObject;
        for (const auto& [key, member] : written.children()) {
            m_path.emplace_back(std::string(key));
            if (const auto found = planned.members.find(key); found != planned.members.end()) {
                visit(member, found->second, schema.member(key));
            } else if (!written.isBlock()) {
                if (!isObject) {
                    isObject = schema.shape() == Shape::Unknown ? isProvablyObject(planned, written)
                                                                : schema.shape() == Shape::Object;
                }
                // On a create nothing is ignored, but old providers leave a map's null and empty values out.
                const bool lostOnCreate = m_creates && schema.shape() == Shape::Unknown && m_variable.empty() &&
                                          !PlanValue(member.raw()).isEmpty();
                if ((*isObject && schema.member(key).shape() == Shape::Unknown) || lostOnCreate) {
                    m_dropped.push_back({m_path, nearestKey(key, planned.members), m_variable});
                }
            }
            m_path.pop_back();
        }
    }

    /// The plan does not say whether a variable is passed on as it is, so its value must fit the planned one.
    void visitVariable(json::Value expression, Planned& planned, const SchemaType& schema) {
        const std::string_view name = soleVariable(expression);
        if (!name.empty() && !m_variableValues.contains(name)) {
            m_variableValues[name] = valueOf(name);
        }
        const json::Value value = m_variableValues[name];
        const auto fits = [&](const PlanValue& item) {
            // `var.users[each.key]` takes a small part of a large value. A few typos do not shrink one that much.
            constexpr std::size_t mostDropped = 16;
            if (value.size() > (2 * item.value().size()) + mostDropped) {
                return false;
            }
            const bool sharesKey = !value.isObject() || std::ranges::any_of(value, [&](json::Value member) {
                return item.member(member.key()).exists();
            });
            return sharesKey && ConfigValue::constant(value).describes(item);
        };
        constexpr std::size_t mostTried = 64; // each of a thousand blocks can name a variable
        if (value.size() > 0 &&
            std::ranges::any_of(std::span(planned.items).first(std::min(planned.items.size(), mostTried)), fits)) {
            m_variable = concat("var.", name);
            visit(ConfigValue::constant(value), planned, schema);
            m_variable.clear();
        }
    }

    /// What is passed to a variable of the block's module, through any number of calls.
    json::Value valueOf(std::string_view name) const {
        const Symbol* block = m_plan.references().resource(m_block.address());
        const std::array variable{block != nullptr ? block->module->find(Symbol::Kind::Variable, name) : nullptr};
        const std::vector<const Symbol*> way = upstreamOf(variable, [](const Symbol& symbol) {
            return symbol.soleInput() != nullptr && symbol.kind != Symbol::Kind::Resource;
        });
        if (way.empty() || way.back()->kind != Symbol::Kind::Variable) {
            return way.empty() ? json::Value() : constantOf(way.back()->expression());
        }
        const Symbol& source = *way.back();
        return source.module->parent == nullptr ? m_plan.variable(source.name) : Declaration{source.raw}.defaultValue();
    }

    const Plan& m_plan;
    const ConfigResource& m_block;
    std::vector<std::pair<std::string_view, ConfigValue>> m_arguments;
    std::map<std::string_view, json::Value> m_variableValues;
    /// By argument, and whether it is created: the last value that lost no key. Most instances have the same.
    std::map<std::pair<std::string_view, bool>, PlanValue> m_lastWhole;
    // Of the instance at hand.
    bool m_creates = false;
    Path m_path;
    std::string m_variable;
    std::vector<Dropped> m_dropped;
};

Callout droppedKey(std::string_view address, const Dropped& dropped) {
    Callout callout{.kind = CalloutKind::DroppedKey,
                    .certain = dropped.variable.empty(),
                    .address = std::string(address),
                    .path = dropped.path,
                    .facts = KeyIsDropped{dropped.variable},
                    .isIn = {},
                    .keys = {dropped.path}};
    if (!dropped.meant.empty()) {
        callout.keys.push_back(dropped.path);
        callout.keys.back().back() = std::string(dropped.meant);
    }
    return callout;
}

} // namespace

void findDroppedKeys(const Evidence& evidence, CalloutList& callouts) {
    std::map<std::pair<std::string_view, Path>, std::size_t> positions;
    for (const Side side : evidence.sides()) {
        const Plan& plan = *evidence.plans[side];
        for (const Block& block : plan.blocks()) {
            // terraform_data takes values of any type.
            if (block.config.type() == "terraform_data") {
                continue;
            }
            DropFinder finder(plan, block.config);
            for (const ResourceChange* entry : block.instances) {
                for (const Dropped& dropped : finder.droppedFrom(*entry, evidence.schema)) {
                    const auto [position, isNew] =
                        positions.try_emplace({entry->address, dropped.path}, callouts.size());
                    if (isNew) {
                        callouts.push_back(droppedKey(entry->address, dropped));
                        callouts.back().topic = concat(block.config.address(), " ", formatPath(dropped.path));
                    }
                    callouts[position->second].isIn[side] = true;
                }
            }
        }
    }
}

} // namespace plandiff
