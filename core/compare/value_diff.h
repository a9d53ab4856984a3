// The tree of differences: where the four values of a place (before and after, in each plan) differ between the plans.
#pragma once

#include "core/base/per_side.h"

#include "core/knowledge/knowledge.h"
#include "core/plan/config_outline.h"
#include "core/plan/edit_tree.h"
#include "core/plan/path.h"
#include "core/plan/plan_value.h"
#include "core/plan/schema.h"

#include <array>
#include <memory>
#include <optional>
#include <vector>

namespace plandiff {

using FourValues = PerSide<Transition>;

/// For a value that has no before and after.
FourValues unchanging(const PerSide<json::Value>& values);

inline std::array<PlanValue, 4> allOf(const FourValues& values) {
    return {values.left.before, values.left.after, values.right.before, values.right.after};
}

struct ValueDiff {
    using Step = Edit::Step;
    enum class Kind : std::uint8_t {
        Equal,      ///< only from `allChildren`
        Inside,     ///< only as its children say
        Value,      ///< a leaf
        Marks,      ///< equal values, marked sensitive differently
        Reordered,  ///< and perhaps children differ too
        Formatting, ///< strings that hold the same document
    };

    Step step = Step::Root;
    Kind kind = Kind::Equal;
    bool isExpression = false;  ///< the values are configuration expressions or blocks
    bool isConsequence = false; ///< follows from the action, as an id that turns unknown does
    bool forcesReplacement = false;
    bool isReorderedByBoth = false; ///< only from `sharedEdits`: the plans' arrays differ, but not in their order
    bool isInserted = false;        ///< one plan adds this element to a list, and not at its end
    bool mayBeSet = false;          ///< so that it is Reordered or `isInserted` only if its array is a list
    bool isUnderMark = false;       ///< some plan marks this place, or one above it

    bool coarse = false;           ///< alignment ran out of budget here
    Layer layer = Layer::Json;     ///< of the document that it lies in
    Layer heldLayer = Layer::Json; ///< for Formatting: of the document that its strings hold
    Nesting nesting;
    std::string_view key;
    std::vector<std::size_t> indexes; ///< of an element in those of the four arrays that have it; the latest first
    Path path;
    SchemaType schema;
    KnownPlace known;
    PerSide<ConfigOutline> configuration;
    FourValues values;
    /// Those that differ.
    std::vector<ValueDiff> children;
    /// Owns the values below an Inward step.
    Documents documents;

    bool isInDocument() const { return nesting.layers > 0; }
    /// It differs as a whole, or as a string whose content is looked into.
    bool isLeaf() const { return children.empty() || children.front().step == Step::Inward; }
    /// It is a difference, apart from any below it. Elements that may pass each other just by being edited are none.
    bool differsItself() const { return children.empty() || (kind == Kind::Reordered && !mayBeSet); }
    Writes written(Side side) const { return configuration[side].writes(); }
};

struct DiffOptions {
    SchemaType schema;
    KnownPlace known = KnownPlace::ofAnyValue();
    bool expressions = false; ///< the values are configuration expressions or blocks
    bool attributes = false;  ///< always go into the members of the root, as for a resource
    PerSide<ConfigOutline> configuration;
    Path path; ///< of the root
};

/// Nothing if the plans agree.
std::optional<ValueDiff> diffValues(const FourValues& values, const DiffOptions& options = {});
/// What the right plan edits and the left edits alike. Below the way to such an edit, the left plan stands for what
/// both start from. Nothing if there is none.
std::optional<ValueDiff> sharedEdits(const FourValues& values, const DiffOptions& options);

/// The root of that tree, with nothing compared yet.
ValueDiff rootOf(const FourValues& values, const DiffOptions& options = {});
/// Keeps the leaves that `holds` picks, and the way to them. False if there is none.
bool keepLeaves(ValueDiff& node, const std::function<bool(const ValueDiff&)>& holds);
/// The document that the strings of `node` hold, with no children yet. Nothing unless all hold one of a kind.
std::optional<ValueDiff> documentIn(const ValueDiff& node);
/// Every member or element of `node`, aligned. Equal ones are built only here, one level at a time, since they are
/// most of a plan.
std::vector<ValueDiff> allChildren(const ValueDiff& node);

} // namespace plandiff
