#include "core/secrets/marks.h"

#include "core/base/text.h"
#include "core/plan/config_value.h"

#include <algorithm>

namespace plandiff {
namespace {

using Kind = Scope::Kind;

void addMask(Marks& marks, json::Value mask) {
    // Copies of one mask come in runs.
    constexpr std::ptrdiff_t recent = 8;
    const auto first = marks.masks.end() - std::min(recent, std::ssize(marks.masks));
    if (mask.holdsTrue() &&
        std::none_of(first, marks.masks.end(), [&](json::Value known) { return json::equal(known, mask); })) {
        marks.masks.push_back(mask);
    }
}

void merge(Marks& into, const Marks& from) {
    for (const json::Value mask : from.masks) {
        addMask(into, mask);
    }
    into.openKeys.insert(from.openKeys.begin(), from.openKeys.end());
    into.hidden.insert(from.hidden.begin(), from.hidden.end());
    into.published.insert(from.published.begin(), from.published.end());
    if (into.schema.shape() == SchemaType::Shape::Unknown) {
        into.schema = from.schema;
    }
}

void collectOpenKeys(const PlanValue& item, const SchemaType& schema, std::uint64_t place, Marks& marks) {
    if (item.isMarked() || schema.isSecret()) {
        return;
    }
    std::size_t index = 0;
    for (const json::Value child : item.value()) {
        if (item.isObject()) {
            const std::uint64_t inner = placeOfKey(place, child.key());
            marks.openKeys.insert(inner);
            collectOpenKeys(item.member(child.key()), schema.member(child.key()), inner, marks);
        } else {
            collectOpenKeys(item.element(index++), schema.element(), place, marks);
        }
    }
}

} // namespace

std::uint64_t placeOfScalar(std::uint64_t place, json::Value scalar) {
    return mixHash(place, ~hashText(scalarText(scalar)));
}

MarkIndex::MarkIndex(std::span<const SearchedPlan> plans, const Schema* schema) {
    addResources(plans, schema);
    for (const SearchedPlan& searched : plans) {
        addDeclarations(searched, schema);
        addOutputs(*searched.plan);
    }
}

const Marks* MarkIndex::find(Kind kind, std::string_view name) const {
    const auto table = m_tables.find(kind);
    if (table == m_tables.end()) {
        return nullptr;
    }
    const auto found = table->second.find(name);
    return found == table->second.end() ? nullptr : &found->second;
}

void MarkIndex::addResources(std::span<const SearchedPlan> plans, const Schema* schema) {
    for (const SearchedPlan& searched : plans) {
        for (const ResourceCopy& copy : searched.copies) {
            if (copy.mask.holdsTrue()) {
                addMask(at(Kind::Resource, copy.address), copy.mask);
            }
            if (const SchemaType type = schemaTypeOf(copy.entry, schema); type.shape() != SchemaType::Shape::Unknown) {
                at(Kind::Resource, copy.address).schema = type;
            }
        }
    }
    if (m_tables.empty()) {
        return;
    }
    for (const SearchedPlan& searched : plans) {
        joinMoves(*searched.plan);
    }
    Table& resources = m_tables[Kind::Resource];
    for (const SearchedPlan& searched : plans) {
        for (const ResourceCopy& copy : searched.copies) {
            const auto found = copy.reliable ? resources.find(copy.address) : resources.end();
            if (found == resources.end() || found->second.masks.empty()) {
                continue;
            }
            Marks& marks = found->second;
            const PlanValue values(copy.values, {}, copy.mask);
            for (const json::Value attribute : copy.values) {
                const std::string_view name = attribute.key();
                if (attribute.size() > 0 && std::ranges::any_of(marks.masks, [&](json::Value mask) {
                        return mask.isTrue() || mask[name].holdsTrue();
                    })) {
                    collectOpenKeys(values.member(name), marks.schema.member(name), placeOfKey(0, name), marks);
                }
            }
        }
    }
}

void MarkIndex::joinMoves(const Plan& plan) {
    for (const ResourceChange& entry : plan.changes()) {
        const std::string_view previous = entry.previousAddress();
        if (!previous.empty() && previous != entry.address &&
            (find(Kind::Resource, previous) != nullptr || find(Kind::Resource, entry.address) != nullptr)) {
            merge(at(Kind::Resource, previous), at(Kind::Resource, entry.address));
            merge(at(Kind::Resource, entry.address), at(Kind::Resource, previous));
        }
    }
}

void MarkIndex::addBlocks(const Plan& plan) {
    if (!m_tables.contains(Kind::Resource)) {
        return;
    }
    for (const Block& block : plan.blocks()) {
        Marks* joined = nullptr;
        for (const ResourceChange* instance : block.instances) {
            if (const Marks* marks = find(Kind::Resource, instance->address)) {
                joined = joined != nullptr ? joined : &at(Kind::ResourceConfig, block.config.address());
                merge(*joined, *marks);
            }
        }
    }
}

void MarkIndex::addDeclarations(const SearchedPlan& searched, const Schema* schema) {
    for (const Symbol* variable : searched.flow.variables) {
        at(Kind::Variable, concat(variable->module->prefix, variable->name)).whole = true;
        m_variableNames.insert(variable->name);
    }
    for (const Symbol& symbol : searched.plan->references().symbols()) {
        if (symbol.kind == Symbol::Kind::Output && isDeclaredSecret(symbol)) {
            at(Kind::Output, concat(symbol.module->prefix, symbol.name)).whole = true;
        }
    }
    for (const ProviderConfig& provider : searched.plan->configuration().providerConfigs()) {
        at(Kind::Provider, provider.key()).schema =
            schema != nullptr ? schema->providerBlock(provider.fullName()) : SchemaType();
    }
}

void MarkIndex::addOutputs(const Plan& plan) {
    for (const OutputCopy& output : outputCopies(plan)) {
        if (output.mask.holdsTrue()) {
            addMask(at(Kind::Output, output.name), output.mask);
        }
    }
}

} // namespace plandiff
