// Why two plans start from different values, or one plan from other values than its state held.
#pragma once

#include "core/causes/root_table.h"
#include "core/knowledge/knowledge.h"

namespace plandiff {

class StateCauses {
public:
    StateCauses(const Contrast& contrast, const Comparison& comparison, RootTable& roots);

    /// Of a value in that top-level attribute. `upgrade` is the root for the resource's provider, if that differs.
    /// Nothing if a refresh only filled it in.
    std::optional<RootIndex> ofValue(const Finding& resource, const ValueDiff& attribute, const KnownPlace& place,
                                     std::optional<RootIndex> upgrade);
    /// If someone changed that attribute outside Terraform, as one plan's drift shows.
    std::optional<RootIndex> ofDrift(const Finding& resource, std::string_view attribute, bool isUpgraded = false);
    /// Of an object that only one plan's state has, or that is tainted in one.
    RootIndex ofObject(const Finding& resource);

private:
    RootIndex ofStates(const Finding& resource);
    bool wasApplied(const Finding& resource) const;
    const ResourceChange* driftOf(const Finding& resource, Side side) const;
    RootIndex outside(const Finding& resource, RootCause::Basis basis);

    const Contrast& m_contrast;
    Relation m_relation;
    RootTable& m_roots;
    std::unordered_map<std::string_view, const Finding*> m_drift;
};

} // namespace plandiff
