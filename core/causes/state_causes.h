// Why two plans start from different values for one resource, or one plan from other values than its state held.
#pragma once

#include "core/causes/root_table.h"

namespace plandiff {

class StateCauses {
public:
    StateCauses(const Contrast& contrast, const Relation& relation, RootTable& roots, const Finding& resource);

    /// Of the values in a top-level attribute that did not drift. Nothing if a refresh only filled them in.
    std::optional<RootIndex> ofAttribute(std::string_view attribute);
    /// Of a value that the server changes by itself.
    RootIndex ofMovingValue();
    /// If someone changed that attribute outside Terraform, as one plan's drift shows.
    std::optional<RootIndex> ofDrift(std::string_view attribute);
    /// Whether either plan's refresh altered the value at that path, in whichever element.
    bool driftsAt(const Path& path);
    /// Of an object that only one plan's state has.
    RootIndex ofObject();

private:
    RootIndex ofStates();
    bool wasApplied();
    RootIndex outside(CauseBasis basis);

    const Contrast& m_contrast;
    Relation m_relation;
    RootTable& m_roots;
    const Finding& m_resource;
    PerSide<const ResourceChange*> m_drift;
    std::optional<bool> m_wasApplied;
    /// The places on the way to what drifted, each with whether it drifted as a whole.
    std::optional<std::unordered_map<std::uint64_t, bool>> m_drifted;
};

} // namespace plandiff
