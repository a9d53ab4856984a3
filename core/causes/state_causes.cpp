#include "core/causes/state_causes.h"

#include "core/compare/drift.h"

namespace plandiff {

StateCauses::StateCauses(const Contrast& contrast, const Relation& relation, RootTable& roots, const Finding& resource)
    : m_contrast(contrast), m_relation(relation), m_roots(roots), m_resource(resource) {
    for (const Side side : bothSides) {
        const std::string_view address = resource.entries[side] != nullptr ? resource.address(side) : resource.name;
        m_drift[side] =
            relation.kind == Relation::Kind::TwoStates ? nullptr : contrast.plans()[side]->drift().find(address);
    }
}

RootIndex StateCauses::outside(CauseBasis basis) {
    return m_roots.add({CauseKind::Outside, basis, m_resource.name});
}

bool StateCauses::wasApplied() {
    const PlanPair& plans = m_contrast.plans();
    if (!m_wasApplied) {
        m_wasApplied =
            m_relation.kind == Relation::Kind::Applied && onEitherSide([&](Side side) {
                const ResourceChange* entry = m_relation.earlier != opposite(side) ? m_resource.entries[side] : nullptr;
                const Progress progress =
                    entry != nullptr ? progressOf(*entry, *plans[side], *plans[opposite(side)]) : Progress::NotSeen;
                return progress == Progress::Applied || progress == Progress::ValuesThere;
            });
    }
    return *m_wasApplied;
}

RootIndex StateCauses::ofStates() {
    switch (m_relation.kind) {
    case Relation::Kind::TwoStates:
        return m_roots.add({CauseKind::TwoStates});
    case Relation::Kind::StateMoved:
        return m_roots.add({CauseKind::Applied, CauseBasis::AnotherApply});
    case Relation::Kind::Applied: {
        // An apply also stores what it refreshed, and what it does to one resource can show in another.
        const bool isOwn = wasApplied() || m_resource.isInBoth() || !m_resource.entry().deposed.empty();
        return m_roots.add({CauseKind::Applied, isOwn ? CauseBasis::OwnApply : CauseBasis::AnotherApply});
    }
    default:
        return m_roots.unexplained(CauseBasis::States);
    }
}

RootIndex StateCauses::ofMovingValue() {
    const bool isOfStates = m_relation.kind == Relation::Kind::TwoStates || wasApplied();
    return isOfStates ? ofStates() : outside(CauseBasis::MovesByItself);
}

std::optional<RootIndex> StateCauses::ofDrift(std::string_view attribute) {
    const auto read = each(m_drift, [&](const ResourceChange* drift) {
        return drift != nullptr ? drift->change.after().member(attribute) : PlanValue();
    });
    if (!m_contrast.isWithinOnePlan() && sameValue(read.left, read.right)) {
        return std::nullopt;
    }
    for (const Side side : bothSides) {
        if (m_drift[side] == nullptr ||
            driftIn(*m_contrast.plans()[side], *m_drift[side], attribute) != Drifted::Outside) {
            continue;
        }
        const std::optional<RootIndex> upgrade = m_roots.upgrade(m_resource);
        if (!upgrade) {
            return outside(CauseBasis::Drift);
        }
        // Another version of a provider reads some values differently, but then it does not plan to undo them.
        const Transition planned = m_resource.changes[side].values().member(attribute);
        return looksAlike(planned.before, planned.after) ? *upgrade : outside(CauseBasis::DriftOrUpgrade);
    }
    return std::nullopt;
}

bool StateCauses::driftsAt(const Path& path) {
    if (!m_drifted) {
        m_drifted.emplace();
        const std::function<void(const Edit&)> add = [&](const Edit& edit) {
            (*m_drifted)[placeOf(edit.path)] |= edit.children.empty() || edit.isReordered;
            std::ranges::for_each(edit.children, add);
        };
        for (const ResourceChange* drift : {m_drift.left, m_drift.right}) {
            if (drift != nullptr) {
                std::ranges::for_each(editTree(drift->change.values(), {.opensDocuments = false}).children, add);
            }
        }
    }
    Path above;
    for (const PathStep& step : path) {
        above.push_back(step);
        if (const auto place = m_drifted->find(placeOf(above)); place == m_drifted->end() || place->second) {
            return place != m_drifted->end();
        }
    }
    return true;
}

std::optional<RootIndex> StateCauses::ofAttribute(std::string_view attribute) {
    if (m_relation.kind == Relation::Kind::TwoStates) {
        return ofStates();
    }

    const auto stored = perSide(
        [&](Side side) { return m_contrast.plans()[side]->storedValues(*m_resource.entries[side]).member(attribute); });
    const bool storedDiffers = !looksAlike(stored.left, stored.right);
    const bool isInBothStates = stored.left.value().isSet() && stored.right.value().isSet();
    const bool hasMoved = m_relation.kind == Relation::Kind::Applied || m_relation.kind == Relation::Kind::StateMoved;
    if (const std::optional<RootIndex> upgrade = m_roots.upgrade(m_resource);
        upgrade && !(hasMoved && storedDiffers && isInBothStates)) {
        return upgrade;
    }
    // One state that reads in two ways, as a list that became a set does, was read by two versions of the provider.
    if (m_relation.kind == Relation::Kind::OneState && storedDiffers && isInBothStates) {
        return m_roots.provider(m_resource.entry());
    }
    const bool isFilledIn = !storedDiffers || m_relation.kind == Relation::Kind::OneState;
    return wasApplied() || !isFilledIn ? std::optional(ofStates()) : std::nullopt;
}

RootIndex StateCauses::ofObject() {
    if (m_resource.changes.left.imports() && m_resource.changes.right.imports()) {
        return outside(CauseBasis::Read);
    }
    const bool isDeletedOutside = onEitherSide(
        [&](Side side) { return m_drift[side] != nullptr && m_drift[side]->change.action() == Action::Delete; });
    return isDeletedOutside ? outside(CauseBasis::Drift) : ofStates();
}

} // namespace plandiff
