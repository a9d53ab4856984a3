#include "core/causes/state_causes.h"

#include "core/compare/drift.h"

namespace plandiff {

StateCauses::StateCauses(const Contrast& contrast, const Comparison& comparison, RootTable& roots)
    : m_contrast(contrast), m_relation(comparison.relation), m_roots(roots) {
    for (const Finding& finding : comparison.findings) {
        if (finding.topic == Topic::Drift) {
            m_drift.emplace(finding.name, &finding);
        }
    }
}

const ResourceChange* StateCauses::driftOf(const Finding& resource, Side side) const {
    const std::string_view address = resource.present[side] ? resource.address(side) : resource.name;
    return m_contrast.plans()[side]->drift().find(address);
}

RootIndex StateCauses::outside(const Finding& resource, RootCause::Basis basis) {
    const auto drift = m_drift.find(resource.name);
    return m_roots.add({.kind = RootCause::Kind::Outside,
                        .basis = basis,
                        .subject = resource.name,
                        .finding = drift != m_drift.end() ? drift->second : nullptr});
}

bool StateCauses::wasApplied(const Finding& resource) const {
    const PlanPair& plans = m_contrast.plans();
    return m_relation.kind == Relation::Kind::Applied && onEitherSide([&](Side side) {
               const Progress progress = resource.entries[side] != nullptr && m_relation.earlier != opposite(side)
                                             ? progressOf(*resource.entries[side], *plans[side], *plans[opposite(side)])
                                             : Progress::NotSeen;
               return progress == Progress::Applied || progress == Progress::ValuesThere;
           });
}

RootIndex StateCauses::ofStates(const Finding& resource) {
    if (m_relation.kind == Relation::Kind::TwoStates) {
        return m_roots.add({RootCause::Kind::TwoStates});
    }
    if (m_relation.kind != Relation::Kind::Applied && m_relation.kind != Relation::Kind::StateMoved) {
        return m_roots.unexplained(RootCause::Basis::States);
    }
    // An apply also stores what it refreshed, and what it did to one resource can show in another.
    const bool isOwn = wasApplied(resource) || (m_relation.kind == Relation::Kind::Applied && resource.isInBoth());
    return m_roots.add({RootCause::Kind::Applied, isOwn ? RootCause::Basis::OwnApply : RootCause::Basis::AnotherApply});
}

std::optional<RootIndex> StateCauses::ofDrift(const Finding& resource, std::string_view attribute, bool isUpgraded) {
    const auto drift = perSide([&](Side side) { return driftOf(resource, side); });
    const bool isTheSame =
        !m_contrast.isWithinOnePlan() && drift.left != nullptr && drift.right != nullptr &&
        sameValue(drift.left->change.after().member(attribute), drift.right->change.after().member(attribute));
    const bool isOutside = !isTheSame && m_relation.kind != Relation::Kind::TwoStates && onEitherSide([&](Side side) {
        return drift[side] != nullptr && changedOutside(*m_contrast.plans()[side], *drift[side], attribute);
    });
    if (!isOutside) {
        return std::nullopt;
    }
    return outside(resource, isUpgraded ? RootCause::Basis::DriftOrUpgrade : RootCause::Basis::Drift);
}

std::optional<RootIndex> StateCauses::ofValue(const Finding& resource, const ValueDiff& attribute,
                                              const KnownPlace& place, std::optional<RootIndex> upgrade) {
    if (m_relation.kind == Relation::Kind::TwoStates) {
        return ofStates(resource);
    }
    const bool isApplied = wasApplied(resource);
    if (place.is(Role::Moves)) {
        return isApplied ? ofStates(resource) : outside(resource, RootCause::Basis::MovesByItself);
    }
    if (const std::optional<RootIndex> drift = ofDrift(resource, attribute.key, upgrade.has_value())) {
        return drift;
    }
    const auto stored = perSide([&](Side side) {
        return m_contrast.plans()[side]->storedValues(*resource.entries[side]).member(attribute.key);
    });
    const bool hasMoved = m_relation.kind == Relation::Kind::Applied || m_relation.kind == Relation::Kind::StateMoved;
    if (upgrade && (!hasMoved || !stored.left.value().isSet() || !stored.right.value().isSet() ||
                    looksAlike(stored.left, stored.right))) {
        return upgrade;
    }
    return isApplied || !looksAlike(stored.left, stored.right) ? std::optional(ofStates(resource)) : std::nullopt;
}

RootIndex StateCauses::ofObject(const Finding& resource) {
    const bool isDeletedOutside = m_relation.kind != Relation::Kind::TwoStates && onEitherSide([&](Side side) {
                                      const ResourceChange* drift = driftOf(resource, side);
                                      return drift != nullptr && drift->change.action() == Action::Delete;
                                  });
    return isDeletedOutside ? outside(resource, RootCause::Basis::Drift) : ofStates(resource);
}

} // namespace plandiff
