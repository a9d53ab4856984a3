// Where in a value a row stands, and what it takes to show more of it later.
#pragma once

#include "core/compare/changes.h"
#include "core/knowledge/knowledge.h"
#include "core/review/masked_plans.h"
#include "core/review/row.h"

namespace plandiff {

using RowSourcePtr = std::shared_ptr<const RowSource>;
using RowSources = std::vector<RowSourcePtr>;

/// What the sources of one resource, output or the like have in common.
struct SourceOwner {
    MaskedPlansPtr masked;
    Scope scope;
    PerSide<Change> changes; ///< of a resource or an output
    bool isMainValue = true; ///< and not some other member of its entry
};

/// Holds plan text in clear, and so is for `review` and `wholeText` alone. It outlives the comparison.
struct RowSource {
    std::shared_ptr<const SourceOwner> owner;
    RowSourcePtr parent;
    PerSide<Phases> phases;
    ValueDiff node; ///< with no children

    std::string name; ///< the whole path, masked
    bool isNamedElement = false;
    bool suitsRules = true; ///< a rule's path can spell its last step
    Secrecy secrecy;
    SchemaType::Shape collection = SchemaType::Shape::Unknown; ///< of the nearest set around it, or else array

    const Masker& masker() const { return owner->masked->masker; }
    const RowSource& root() const { return parent ? parent->root() : *this; }
};

RowSourcePtr sourceOfDetail(const MaskedPlansPtr& masked, const Detail& detail, const PerSide<Change>& changes);
/// Of what the plans do to a resource or output, whether or not that differs.
RowSourcePtr sourceOfChanges(const MaskedPlansPtr& masked, const Scope& scope, const PerSide<Change>& changes);
/// The same place with one value, as for showing it whole. It stands on that side, and the other is empty.
RowSourcePtr withOneValue(const RowSource& source, const PlanValue& value, Side side);

/// The source of `child`. Null if going in would show a secret.
RowSourcePtr enter(const RowSourcePtr& parent, const ValueDiff& child);

/// Every member or element, or the document in a string. None where that would show a secret or mislead.
RowSources sourcesInside(const RowSourcePtr& source);
/// Whether `sourcesInside` is worth asking. It costs no comparison.
bool mayOpen(const RowSource& source);

} // namespace plandiff
