// What the plans and the schema mark as sensitive, gathered from every section and joined by owner.
#pragma once

#include "core/base/text.h"
#include "core/plan/copies.h"
#include "core/plan/scope.h"

#include <map>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace plandiff {

struct Marks {
    bool whole = false;
    std::vector<json::Value> masks; ///< each holds a `true`
    SchemaType schema;
    /// The keys that some change has unmarked, by `placeOfKey`. They are names, not secrets.
    std::unordered_set<std::uint64_t> openKeys;
    /// Of a resource block: the literals that reach no planned value, by `placeOfKey(place, text)`.
    std::unordered_set<std::uint64_t> unplannedLiterals;
    /// Of a resource: the attributes that may lack a mark, by `placeOfKey`.
    std::unordered_set<std::uint64_t> withheld;
};

/// A plan with its copies of each resource, listed once for all who search them.
struct SearchedPlan {
    const Plan* plan = nullptr;
    std::vector<ResourceCopy> copies;
};

class MarkIndex {
public:
    MarkIndex(std::span<const SearchedPlan> plans, const Schema* schema);

    /// Null if nothing is known about that owner.
    const Marks* find(Scope::Kind kind, std::string_view name) const;
    void addUnplannedLiteral(const Block& block, std::uint64_t place, std::string_view text);
    void withhold(Scope::Kind kind, std::string_view name) { at(kind, name).whole = true; }
    void withholdAttribute(std::string_view address, std::string_view attribute) {
        at(Scope::Kind::Resource, address).withheld.insert(placeOfKey(0, attribute));
    }

    /// Whether any module has a sensitive variable of that name.
    bool isSensitiveVariableName(std::string_view name) const { return m_variableNames.contains(name); }

private:
    using Table = std::unordered_map<std::string, Marks, TextHash, std::equal_to<>>;

    Marks& at(Scope::Kind kind, std::string_view name) { return m_tables[kind][std::string(name)]; }
    void addResources(std::span<const SearchedPlan> plans, const Schema* schema);
    void joinMoves(const Plan& plan);
    void addBlocks(const Plan& plan);
    void addDeclarations(const Plan& plan, const Schema* schema);
    void addWriteOnlyVariables(const Plan& plan, const Schema* schema);
    void addOutputs(const Plan& plan);
    void markVariable(const ConfigModule& module, std::string_view name);

    std::map<Scope::Kind, Table> m_tables;
    std::unordered_set<std::string_view> m_variableNames;
};

} // namespace plandiff
