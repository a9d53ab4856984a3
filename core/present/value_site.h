// Where in a value a row stands: its label and its secrecy, and what it takes to show more of it later.
#pragma once

#include "core/compare/finding.h"
#include "core/present/masked_plans.h"
#include "core/present/row.h"

namespace plandiff {

struct ValueSite {
    std::string label; ///< the whole path
    Secrecy secrecy;
    std::vector<std::shared_ptr<const json::Document>> documents;
    SchemaType::Shape collection = SchemaType::Shape::Unknown; ///< of the nearest set around it, or else array
};

/// The site of `child`. Nothing if going in would show a secret.
std::optional<ValueSite> enter(const ValueDiff& parent, const ValueDiff& child, const ValueSite& site,
                               const Masker& masker);

using RowSourcePtr = std::shared_ptr<const RowSource>;

/// Holds plan text in clear, and so is opaque outside `present`. It outlives the comparison.
struct RowSource {
    MaskedPlansPtr masked;
    RowSourcePtr parent;
    PerSide<Phases> phases;
    ValueDiff node; ///< with no children
    ValueSite site;
    /// At the root of a resource or an output.
    PerSide<Change> changes;
    std::string address;
    /// At a root whose values a rule can cover: what the rule would call it.
    std::string ruleAddress;

    /// For a list in another order, instead of a node.
    std::function<std::vector<Row>()> wholeList;
};

RowSourcePtr sourceBelow(const RowSourcePtr& parent, const ValueDiff& node, ValueSite site);
RowSourcePtr sourceOfDetail(const MaskedPlansPtr& masked, const Detail& detail, ValueSite site,
                            const PerSide<Change>& changes);
/// Of what the plans do to a resource, whether or not that differs.
RowSourcePtr sourceOfChanges(const MaskedPlansPtr& masked, const Scope& scope, const PerSide<Change>& changes);

/// Every member or element, or the document in a string. None where that would show a secret or mislead.
std::vector<RowSourcePtr> sourcesInside(const RowSourcePtr& source);
/// Whether `sourcesInside` is worth asking. It costs no comparison.
bool mayOpen(const RowSource& source);

} // namespace plandiff
