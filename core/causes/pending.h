// The changes that others wait for or are set off by: a data source is not read while something that it depends on
// has changes, and `replace_triggered_by` replaces a resource when another changes.
#pragma once

#include "core/causes/contrast.h"

namespace plandiff {

struct Awaited {
    const ResourceChange* entry = nullptr;
    const Symbol* dependsOn = nullptr; ///< of the data source or of a module around it; null if it refers to `entry`
};

/// The `depends_on` of a block and of each module call around it, the innermost first.
std::vector<const Symbol*> dependsOnAround(const Symbol& block);

class PendingChanges {
public:
    /// Leaves out what `other` acts on too, if there is such a plan.
    PendingChanges(const Plan& plan, const Plan* other);

    /// The first few, the nearest first.
    std::vector<Awaited> awaitedBy(const ResourceChange& read) const;
    /// What `replace_triggered_by` names. A JSON plan lacks that, so there it is the nearest resource with changes
    /// that the state says this one depends on.
    std::vector<Awaited> triggersOf(const ResourceChange& replaced, Contrast& contrast) const;

private:
    void add(const Reference& reference, const Symbol* dependsOn, std::string_view user,
             std::vector<Awaited>& awaited) const;

    const Plan& m_plan;
    std::vector<const ResourceChange*> m_acting; ///< sorted by address
};

} // namespace plandiff
