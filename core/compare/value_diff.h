// Where the four values of a place (before and after, in each plan) differ between the plans.
#pragma once

#include "core/base/per_side.h"
#include "core/plan/plan_value.h"
#include "core/plan/schema.h"

#include <memory>
#include <optional>

namespace plandiff {

using FourValues = PerSide<Transition>;

/// For a value that has no before and after.
FourValues unchanging(const PerSide<json::Value>& values);

struct ValueDiff {
    /// How this place is reached from its parent.
    enum class Step : std::uint8_t { Root, Member, Element, IntoJson };
    enum class Kind : std::uint8_t {
        Inside,     ///< only as its children say
        Value,      ///< a leaf
        Marks,      ///< equal values, marked sensitive differently
        Reordered,  ///< and perhaps children differ too
        Formatting, ///< strings that hold the same JSON
    };

    Step step = Step::Root;
    Kind kind = Kind::Value;
    bool isExpression = false;  ///< the values are configuration expressions or blocks
    bool isConsequence = false; ///< follows from the action, as an id that turns unknown does
    bool coarse = false;        ///< alignment ran out of budget here
    SchemaType::Shape shape = SchemaType::Shape::Unknown;
    std::string_view key;
    std::vector<std::size_t> indexes; ///< of an element in those of the four arrays that have it; the latest first
    FourValues values;
    std::vector<ValueDiff> children;
    /// Owns the values below an IntoJson step.
    std::vector<std::shared_ptr<const json::Document>> documents;
};

struct DiffOptions {
    SchemaType schema;
    bool expressions = false; ///< the values are configuration expressions or blocks
    bool attributes = false;  ///< always go into the members of the root, as for a resource
};

/// Nothing if the plans agree.
std::optional<ValueDiff> diffValues(const FourValues& values, const DiffOptions& options = {});

} // namespace plandiff
