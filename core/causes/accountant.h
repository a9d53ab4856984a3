// Decides which of an expression's influences account for each of the values that differ under it.
//
// In this order: an influence whose own difference shows in the value; one that may reach it unseen, through a local or
// a `dynamic` block, and shows in it; and one that the expression refers to and that shows nowhere, such as a
// condition.
#pragma once

#include "core/causes/influences.h"
#include "core/causes/text_changes.h"

namespace plandiff {

/// An influence, narrowed to one instance and one attribute where it is a resource.
struct Blame {
    Influence influence;
    std::string_view address; ///< of the instance
    bool isUnknown = false;   ///< it is unknown on the side where the value is
    bool isGuess = false;     ///< the reference computes its key, and may mean another instance
};

/// A value that differs, and what accounts for that.
struct Claim {
    PerSide<PlanValue> values;
    std::string_view key;    ///< of a member or an instance that only one side has
    bool needsProof = false; ///< the provider may well have made the difference, so only what shows in it counts

    std::vector<Blame> blames;
    bool isSettled = false; ///< nothing of it is left over
};

/// What some values are written with.
struct Writing {
    std::string_view user; ///< the address of the instance that holds them
    Influences influences;
    Influences ifProven; ///< count only where they show in the value
    /// The module in which a `dynamic` block, or code that the plan lacks, may write them too.
    const SymbolModule* unseenIn = nullptr;
    /// It is `count` or `for_each`. An instance holds the ids of what it depends on, which says nothing of those.
    bool isRepetition = false;
};

struct ArgumentInputs {
    const Symbol* argument = nullptr; ///< null if neither plan writes it
    std::vector<Blame> changed;
    std::vector<const Symbol*> hidden;
};

class Accountant {
public:
    explicit Accountant(Contrast& contrast) : m_contrast(contrast), m_tracer(contrast) {}

    InfluenceTracer& tracer() { return m_tracer; }
    void settle(const Writing& writing, std::span<Claim> claims);
    /// Every instance that an influence of that kind may mean to `user`, the likeliest first.
    std::vector<Blame> blamesFor(const Influence& influence, std::string_view user);
    /// The `count` and `for_each` of a block and of the modules around it.
    Writing repetitionOf(const Symbol& block, std::string_view instance);
    /// All that differs among the inputs of a top-level attribute, whether or not it shows in the value.
    ArgumentInputs inputsOf(std::string_view instance, std::string_view attribute);

private:
    struct Candidate;
    using Candidates = std::vector<Candidate>;

    struct Attribute {
        std::string_view key;
        PerSide<PlanValue> values;
        bool identifies = false;
    };

    /// Those that differ, and that can be why something which refers to the whole instance differs.
    const std::vector<Attribute>& tellingAttributesOf(std::string_view instance);
    /// Null unless one of its instances has such attributes.
    const Symbol* tellingBlockAt(std::string_view block);
    void addCandidates(const Influence& influence, std::string_view user, bool needsProof, Candidates& candidates);
    void addAttributes(const Blame& resource, bool onlyScalars, Candidates& candidates);
    /// What may reach a local of that module: its variables that differ.
    const std::vector<Influence>& inputsOf(const SymbolModule& module);
    Candidates unseenCandidates(const Writing& writing);
    const TextChanges& changesOf(Candidate& candidate);
    void settleByText(Claim& claim, std::optional<Discrepancy>& open, Candidates& candidates, TextChanges::Trail trail);
    void settleByReference(const Writing& writing, Claim& claim, const Candidates& candidates);
    void settleUnseen(const Writing& writing, Claim& claim, const Candidates& candidates) const;
    bool isPinned(const SymbolModule& module) const;

    Contrast& m_contrast;
    InfluenceTracer m_tracer;
    std::unordered_map<std::string_view, std::vector<Attribute>> m_attributes;
    std::unordered_map<std::string_view, const Symbol*> m_tellingBlocks;
    std::unordered_map<std::string, TextChanges> m_changes;
    std::unordered_map<const SymbolModule*, std::vector<Influence>> m_moduleInputs;
};

} // namespace plandiff
