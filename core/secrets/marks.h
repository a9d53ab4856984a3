// What the plans and the schema mark as sensitive, gathered from every section and joined by owner.
#pragma once

#include "core/base/text.h"
#include "core/plan/copies.h"
#include "core/plan/scope.h"
#include "core/secrets/concealment.h"
#include "core/secrets/secret_flow.h"

#include <map>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace plandiff {

enum class Publicity : std::uint8_t {
    Outline, ///< the key and the container show, since something public lies below
    Whole,
};

struct Marks {
    bool whole = false;
    std::vector<json::Value> masks; ///< each holds a `true`
    SchemaType schema;
    /// The keys that some change has unmarked, by `placeOfKey`. They are names, not secrets.
    std::unordered_set<std::uint64_t> openKeys;
    /// What is hidden though it has no mark, by `placeOfKey` or by `placeOfScalar`. The root's place is 0.
    std::unordered_map<std::uint64_t, Concealment> hidden;
    /// What a rule shows though it has a mark, likewise.
    std::unordered_map<std::uint64_t, Publicity> published;
};

/// Stands for that value at that place, and for no other value there.
std::uint64_t placeOfScalar(std::uint64_t place, json::Value scalar);

/// A plan with its copies of each resource, listed once for all who search them.
struct SearchedPlan {
    const Plan* plan = nullptr;
    std::vector<ResourceCopy> copies;
    SecretFlow flow;
};

class MarkIndex {
public:
    MarkIndex(std::span<const SearchedPlan> plans, const Schema* schema);

    /// Null if nothing is known about that owner.
    const Marks* find(Scope::Kind kind, std::string_view name) const;
    /// The first reason for a place stays.
    void hide(Scope::Kind kind, std::string_view name, std::uint64_t place, Concealment why) {
        at(kind, name).hidden.emplace(place, why);
    }
    void publish(Scope::Kind kind, std::string_view name, std::uint64_t place, Publicity publicity) {
        at(kind, name).published[place] = publicity;
    }
    /// Gives each resource block what is known so far of its instances.
    void addBlocks(const Plan& plan);

    /// Whether any module has a sensitive variable of that name.
    bool isSensitiveVariableName(std::string_view name) const { return m_variableNames.contains(name); }

private:
    using Table = std::unordered_map<std::string, Marks, TextHash, std::equal_to<>>;

    Marks& at(Scope::Kind kind, std::string_view name) { return m_tables[kind][std::string(name)]; }
    void addResources(std::span<const SearchedPlan> plans, const Schema* schema);
    void joinMoves(const Plan& plan);
    void addDeclarations(const SearchedPlan& searched, const Schema* schema);
    void addOutputs(const Plan& plan);

    std::map<Scope::Kind, Table> m_tables;
    std::unordered_set<std::string_view> m_variableNames;
};

} // namespace plandiff
