// The one matcher of rules: it writes a value with what they cover taken out. Two values differ only as expected
// exactly if those texts are equal. Stored receipts depend on the text.
#pragma once

#include "core/rules/pattern_index.h"
#include "core/rules/rule.h"

#include <map>
#include <set>
#include <span>

namespace plandiff {

using RuleUses = std::set<const Rule*>;

/// The rules that hold on one day, as a tree of their paths.
class RuleTree {
public:
    /// Borrows `rules`. With no day, none has expired.
    explicit RuleTree(std::span<const Rule> rules, std::string_view day = {});
    /// Of those under `expected`.
    RuleTree(const Rules& rules, std::string_view day) : RuleTree(rules.list, day) {}

private:
    friend class RuleCursor;

    struct Node {
        std::map<std::string, std::size_t, std::less<>> keys;
        std::map<RuleStep, std::size_t> otherSteps;
        std::multimap<PatternId, const Rule*> ending; ///< by their addresses
        std::set<PatternId> passing;                  ///< kept only where a path goes into a document
    };

    PatternIndex m_addresses;
    std::vector<Node> m_nodes{1};
};

/// A place in the value of one resource, variable or output.
class RuleCursor {
public:
    /// A rule with no path applies only if `mayBeWhole`.
    RuleCursor(const RuleTree& tree, std::string_view address, bool mayBeWhole);

    /// No rule covers anything at or below it.
    bool isOutside() const { return m_nodes.empty() && m_covering.empty(); }
    /// The rules whose path ends here or above.
    const std::vector<const Rule*>& covering() const { return m_covering; }

    RuleCursor member(std::string_view key) const;
    RuleCursor element(std::size_t index, json::Value value) const;
    RuleCursor inside(Layer layer) const;

    // These return false, and append nothing, if all of it is covered, whatever it is.
    bool appendValue(std::string& text, json::Value value, RuleUses& uses, Nesting nesting = {}) const;
    /// Of unknowns or of sensitive marks, which has the shape of `value`.
    bool appendMask(std::string& text, json::Value mask, json::Value value, RuleUses& uses) const;

private:
    RuleCursor below() const;
    void enter(std::size_t node);
    void follow(const RuleCursor& from, const RuleStep& step);
    bool coversAll(RuleUses& uses) const;
    bool appendIfLike(std::string& text, json::Value scalar, RuleUses& uses) const;
    bool appendIfDocument(std::string& text, json::Value string, RuleUses& uses, Nesting nesting) const;
    template <typename Append>
    void appendChildren(std::string& text, json::Value container, json::Value guide, const Append& append) const;

    const RuleTree* m_tree;
    std::shared_ptr<const std::vector<PatternId>> m_patterns; ///< those that the address fits
    std::vector<std::size_t> m_nodes;
    std::vector<const Rule*> m_covering;
};

} // namespace plandiff
