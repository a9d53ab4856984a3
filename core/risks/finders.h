// One finder for each source of risks. risks.cpp runs them, and fills in what all risks have.
#pragma once

#include "core/risks/resource_reader.h"

namespace plandiff {

/// A resource that the plan creates, updates, replaces or deletes, and that has rows in the tables.
struct RiskSubject {
    ResourceReader reader;
    /// It is deleted, and is only a setting of something that stays, as a bucket's versioning is.
    bool leavesItsWhole = false;
    /// It points at the new name of what it belongs to, as a firewall rule does when its network is renamed.
    bool followsItsWhole = false;
    std::vector<Risk> risks;

    Action action() const { return reader.entry().change.action(); }
};

/// Its delete only takes it out of the state, as with skip_destroy.
bool isAbandoned(ResourceReader& reader);
/// What is lost with the resource, and what makes its delete fail.
void findDestruction(RiskSubject& subject);
/// Guards that go off, times that are cut, and switches that let others in.
void findWeakerSettings(RiskSubject& subject);
/// Over all subjects at once, since a grant that only passes from one resource to another is no gain.
void findWiderGrants(std::span<RiskSubject> subjects);
void findWiderVaultPolicy(RiskSubject& subject, const GrantRow& row);
/// Nothing unless both are saved plans.
std::vector<Risk> findDroppedPreventDestroy(const PlanPair& plans);

} // namespace plandiff
