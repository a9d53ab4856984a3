// What both plans and the schema mark as sensitive, gathered from every section and joined by owner.
#pragma once

#include "core/compare/finding.h"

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
};

/// A path as a number, with no indexes. The root is 0.
std::uint64_t placeOfKey(std::uint64_t container, std::string_view key);

/// One copy of a resource's values, in any section.
struct ResourceCopy {
    std::string_view address;
    json::Value entry;
    json::Value values;
    json::Value mask;
    bool reliable = false; ///< its lack of a mark means something; the marks in state are weaker
};

std::vector<ResourceCopy> resourceCopies(const Plan& plan);

class MarkIndex {
public:
    MarkIndex(const PlanPair& plans, const PerSide<std::vector<ResourceCopy>>& copies, const Schema* schema);

    /// Null if nothing is known about that owner.
    const Marks* find(Scope::Kind kind, std::string_view name) const;
    void addUnplannedLiteral(const Block& block, std::uint64_t place, std::string_view text);
    /// Whether any module has a sensitive variable of that name.
    bool isSensitiveVariableName(std::string_view name) const { return m_variableNames.contains(name); }

private:
    struct TextHash : std::hash<std::string_view> {
        using is_transparent = void;
    };
    using Table = std::unordered_map<std::string, Marks, TextHash, std::equal_to<>>;

    Marks& at(Scope::Kind kind, std::string_view name) { return m_tables[kind][std::string(name)]; }
    void addResources(const PlanPair& plans, const PerSide<std::vector<ResourceCopy>>& copies, const Schema* schema);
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
