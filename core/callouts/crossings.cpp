#include "core/callouts/crossings.h"

#include "core/base/text.h"
#include "core/plan/likeness.h"

#include <algorithm>
#include <unordered_map>

namespace plandiff {
namespace {

/// Elements to be found by value. One with an unknown inside has no hash to be found by, and is tried in turn.
class Elements {
public:
    void add(const PlanValue& element) {
        if (!element.exists()) {
            return;
        }
        all.push_back(element);
        if (element.holdsUnknown()) {
            m_partlyKnown.push_back(element);
        } else {
            m_known.emplace(element.hash(), element);
        }
    }

    bool holds(const PlanValue& known, std::size_t& triesLeft) const {
        if (const auto found = m_known.find(known.hash()); found != m_known.end() && sameValue(found->second, known)) {
            return true;
        }
        return std::ranges::any_of(std::span(m_partlyKnown).first(std::min(triesLeft, m_partlyKnown.size())),
                                   [&](const PlanValue& element) {
                                       --triesLeft;
                                       return mayBeEqual(element, known);
                                   });
    }

    std::vector<PlanValue> all;

private:
    std::unordered_map<std::uint64_t, PlanValue> m_known;
    std::vector<PlanValue> m_partlyKnown;
};

class CrossingFinder {
public:
    explicit CrossingFinder(const Detail& values) : m_root(values.diff), m_phases(values.phases) {}

    /// `ownerStays` says in which plans the owner of `node` is there both before and after. Elements that only come
    /// and go with their owner do not count. True if something crosses here or below.
    bool visit(const ValueDiff& node, PerSide<bool> ownerStays) {
        const auto stays = perSide([&](Side side) {
            return ownerStays[side] && node.values[side].before.isContainer() && node.values[side].after.isContainer();
        });
        const bool isArray = std::ranges::any_of(allOf(node.values), &PlanValue::isArray);
        const bool isAttribute = node.step != ValueDiff::Step::Element;
        if (!onEitherSide([&](Side side) { return stays[side] || (isArray && isAttribute && ownerStays[side]); })) {
            return false;
        }
        const auto names =
            perSide([&](Side side) { return isAttribute ? std::nullopt : identityOf(node.values[side].latest()); });
        if (names.left && names.right && names.left->hash() != names.right->hash()) {
            return false;
        }
        // The tree stops where null stands against a collection.
        const std::vector<ValueDiff> opened = node.children.empty() ? allChildren(node) : std::vector<ValueDiff>();
        bool crossesBelow = false;
        std::vector<Crossing> entries;
        std::vector<FourValues> candidates;
        for (const ValueDiff& child : node.children.empty() ? opened : node.children) {
            m_owners.push_back({child.values, child.schema, child.known});
            if (child.kind != ValueDiff::Kind::Equal && visit(child, stays)) {
                crossesBelow = true;
            } else if (!isArray) {
                addIfEntryCrosses(child, entries);
            } else {
                candidates.push_back(perSide([&](Side side) { return ownValues(child, side); }));
            }
            m_owners.pop_back();
        }
        std::vector<Crossing> crossings = isArray ? crossingElements(node, candidates) : std::move(entries);
        const bool crosses = !crossings.empty();
        if (!crossings.empty()) {
            found.push_back({node.path, m_owners, std::move(crossings)});
        }
        return crosses || crossesBelow;
    }

    std::vector<CrossedCollection> found;

private:
    /// With no `before` filled in for a create.
    Transition ownValues(const ValueDiff& node, Side side) const {
        return {m_phases[side].before ? node.values[side].before : PlanValue(), node.values[side].after};
    }

    void addIfEntryCrosses(const ValueDiff& entry, std::vector<Crossing>& crossings) const {
        for (const Side deleter : bothSides) {
            const Transition deleting = ownValues(entry, deleter);
            const Transition creating = ownValues(entry, opposite(deleter));
            if (entry.path.size() > 1 && deleting.before.exists() && !deleting.after.exists() &&
                !creating.before.exists() && !creating.after.isUnknown() &&
                mayBeEqual(deleting.before, creating.after)) {
                crossings.push_back({deleter, deleting.before, entry.key});
            }
        }
    }

    std::vector<Crossing> crossingElements(const ValueDiff& array, const std::vector<FourValues>& candidates) {
        PerSide<Elements> deleted;
        PerSide<Elements> created;
        for (const FourValues& values : candidates) {
            for (const Side side : bothSides) {
                // An element that may come out as it went in, null for empty aside, is not deleted.
                if (const auto& [before, after] = values[side];
                    before.exists() != after.exists() || !looksAlike(before, after)) {
                    deleted[side].add(before);
                    created[side].add(after);
                }
            }
        }
        std::vector<Crossing> crossings;
        for (const Side deleter : bothSides) {
            const Side creator = opposite(deleter);
            const auto comesBack = [&](const PlanValue& element) {
                return created[deleter].holds(element, m_triesLeft);
            };
            const bool deleterCameFirst =
                m_phases[creator].before && looksAlike(array.values[deleter].after, array.values[creator].before);
            const bool returns = deleterCameFirst || (created[deleter].all.size() == deleted[creator].all.size() &&
                                                      std::ranges::all_of(deleted[creator].all, comesBack));
            for (const PlanValue& element : deleted[deleter].all) {
                if (created[creator].holds(element, m_triesLeft)) {
                    crossings.push_back(
                        {deleter, element, std::nullopt, returns && !movesElsewhere(array, element, deleter)});
                }
            }
        }
        return crossings;
    }

    /// Whether the plan puts a scalar that it deletes here into the same collection of another owner.
    bool movesElsewhere(const ValueDiff& array, const PlanValue& element, Side side) {
        if (!m_gains[side]) {
            m_gains[side].emplace();
            for (const int sign : {-1, 1}) {
                forEachScalar(sign < 0 ? m_root.values[side].before : m_root.values[side].after, 0,
                              [&](json::Value scalar, std::uint64_t place) {
                                  (*m_gains[side])[mixHash(place, json::hashOf(scalar))] += sign;
                              });
            }
        }
        const auto gain = m_gains[side]->find(mixHash(placeOf(array.path), element.hash()));
        return gain != m_gains[side]->end() && gain->second >= 0;
    }

    const ValueDiff& m_root;
    PerSide<Phases> m_phases;
    PerSide<std::optional<std::unordered_map<std::uint64_t, int>>> m_gains; ///< of each scalar, at each place
    std::vector<Owner> m_owners;

    std::size_t m_triesLeft = 1'000'000; // a thousand partly unknown elements against a thousand
};

} // namespace

std::vector<CrossedCollection> findCrossings(const Finding& resource) {
    const Detail* values = resource.mainDetail();
    const auto alters = each(resource.changes, &Change::alters);
    // A hand-edited plan can have a list where the attributes belong.
    if (values == nullptr || std::ranges::any_of(allOf(values->diff.values), &PlanValue::isArray) ||
        onEitherSide([&](Side side) { return !alters[side] && resource.actions()[side] != Action::Create; })) {
        return {};
    }
    CrossingFinder finder(*values);
    finder.visit(values->diff, alters);
    return std::move(finder.found);
}

} // namespace plandiff
