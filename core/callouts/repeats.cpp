#include "core/callouts/repeats.h"

#include "core/base/text.h"
#include "core/compare/drift.h"
#include "core/text/respelling.h"

#include <algorithm>
#include <set>

namespace plandiff {
namespace {

using RepeatKind = EditRepeats::Kind;

/// The leaves of an edit, by how much they say.
struct SortedLeaves {
    explicit SortedLeaves(const Edit& edit) {
        forEachLeaf(edit, [&](const Edit& leaf) {
            const auto& [before, after] = leaf.values;
            (after.isUnknown() ? unknown : (looksAlike(before, after) ? blank : real)).push_back(leaf);
        });
    }

    const std::vector<Edit>& mostTelling() const { return !real.empty() ? real : (!blank.empty() ? blank : unknown); }

    std::vector<Edit> real;
    std::vector<Edit> blank; ///< null against empty
    std::vector<Edit> unknown;
};

std::optional<Respelling> respellingIn(const Edit& leaf) {
    return respellingOf(leaf.values.before.value().text(), leaf.values.after.value().text(), leaf.known.spelling());
}

/// Whether something that differs between the two is a time.
bool differsInTime(const PlanValue& first, const PlanValue& second) {
    std::set<std::string_view> known;
    forEachScalar(first, 0, [&](json::Value scalar, std::uint64_t) { known.insert(scalar.text()); });
    bool found = false;
    forEachScalar(second, 0, [&](json::Value scalar, std::uint64_t) {
        found = found || (!known.contains(scalar.text()) && holdsTime(scalar.text()));
    });
    return found;
}

/// The later plan starts where the earlier one ends, and their texts differ only in the digits of a time.
bool stepsThroughTimes(const Transition& earlier, const Transition& later) {
    const std::string_view second = earlier.after.value().text();
    const std::string_view third = later.after.value().text();
    const auto head = static_cast<std::size_t>(std::ranges::mismatch(second, third).in1 - second.begin());
    constexpr std::size_t longestTime = 25; // RFC 3339 with a zone
    return sameValue(earlier.after, later.before) && second.size() == third.size() && second < third &&
           holdsTime(third.substr(head - std::min(head, longestTime - 6), 2 * longestTime)) && holdsTime(second) &&
           std::ranges::equal(second, third, [](char a, char b) { return a == b || (isDigit(a) && isDigit(b)); });
}

class RepeatFinder {
public:
    RepeatFinder(const PerSide<const ResourceChange*>& entries, Side later, const Evidence& evidence)
        : m_entries(entries), m_later(later), m_earlier(opposite(later)), m_evidence(evidence),
          m_creates(entries[m_earlier]->change.action() == Action::Create) {}

    std::vector<Repeat> run() {
        const Edit root = m_evidence.editsOf(*m_entries[m_later]);
        const auto editsMore = [](const Edit& edits) { return !SortedLeaves(edits).real.empty(); };
        m_editsMore = editsMore(root) || (!m_creates && editsMore(m_evidence.editsOf(*m_entries[m_earlier])));
        const auto drift = perSide([&](Side side) {
            const ResourceChange* drifted = m_evidence.plans[side]->drift().find(m_entries[side]->address);
            return drifted != nullptr ? drifted->change.values() : Transition();
        });
        visitMembers(root, m_entries[m_earlier]->change.values(), drift);
        std::set<std::string_view> attributes;
        for (const Repeat& repeat : m_found) {
            attributes.insert(attributeOf(repeat.path));
        }
        std::vector<Repeat> own;
        std::ranges::copy_if(m_found, std::back_inserter(own), [&](const Repeat& repeat) {
            return std::ranges::none_of(root.known.member(attributeOf(repeat.path)).mirrored(),
                                        [&](std::string_view original) { return attributes.contains(original); });
        });
        return own;
    }

private:
    static const std::string& attributeOf(const Path& path) { return std::get<std::string>(path.front()); }

    /// `other` is the same place in the earlier plan.
    void visitMembers(const Edit& parent, const Transition& other, const PerSide<Transition>& drift) {
        for (const Edit& edit : parent.children) {
            const Transition earlier = other.member(edit.key);
            const PerSide<Transition> drifted{drift.left.member(edit.key), drift.right.member(edit.key)};
            if (edit.step != Edit::Step::Member || !earlier.changes() || !mayCount(edit.path)) {
                continue;
            }
            if (!edit.children.empty() && edit.values.after.isObject() && earlier.after.isObject()) {
                visitMembers(edit, earlier, drifted);
            } else {
                addIfRepeated(edit, earlier, drifted);
            }
        }
    }

    bool mayCount(const Path& path) const {
        return path.size() != 1 || !onEitherSide([&](Side side) {
                   const auto forces = [&](const Path& forcing) {
                       return !forcing.empty() && forcing.front() == path.front();
                   };
                   return m_entries[side]->change.action() == Action::Replace &&
                          std::ranges::none_of(m_replacePaths[side], forces);
               });
    }

    void addIfRepeated(const Edit& edit, const Transition& earlier, const PerSide<Transition>& drift) {
        const SortedLeaves leaves(edit);
        const bool onlyTurnsUnknown = leaves.real.empty() && leaves.blank.empty();
        const std::optional<RepeatKind> kind =
            onlyTurnsUnknown ? kindOfUnknown(edit, leaves, earlier) : kindOfKnown(edit, leaves, earlier);
        if (!kind) {
            return;
        }
        Repeat repeat{*kind, edit.path};
        std::ranges::transform(leaves.mostTelling(), std::back_inserter(repeat.edits), &Edit::path);
        repeat.drifted = perSide(
            [&](Side side) { return isUndone(side, drift[side], side == m_later ? edit.values : earlier, edit.path); });
        repeat.looksRespelt =
            std::ranges::all_of(leaves.real, [](const Edit& leaf) { return respellingIn(leaf).has_value(); });
        repeat.isBackAtStart = sameValue(edit.values.before, earlier.before);
        if (*kind == RepeatKind::SameValue && !leaves.real.empty()) {
            const auto isOneValue = [](const Edit& leaf) {
                return respellingIn(leaf) && isSameValue(*respellingIn(leaf));
            };
            const auto removes = [](const Edit& leaf) { return leaf.values.after.isEmpty(); };
            if (std::ranges::all_of(leaves.real, isOneValue)) {
                repeat.kind = RepeatKind::Respelt;
            } else if (std::ranges::all_of(leaves.real, removes)) {
                repeat.kind = RepeatKind::AddedOutside;
            }
        }
        m_found.push_back(std::move(repeat));
    }

    bool isUndone(Side side, const Transition& drift, const Transition& planned, const Path& path) {
        if (!drift.changes() || !mayBeEqual(drift.before, planned.after)) {
            return false;
        }
        // Each key of a map is a repeat of its own, and the map is read only once.
        const auto [answer, isNew] = m_isOutside[side].try_emplace(attributeOf(path));
        if (isNew) {
            const Plan& plan = *m_evidence.plans[side];
            answer->second = changedOutside(plan, *plan.drift().find(m_entries[side]->address), answer->first);
        }
        return answer->second || looksAlike(drift.before, drift.after);
    }

    std::optional<RepeatKind> kindOfKnown(const Edit& edit, const SortedLeaves& leaves, const Transition& earlier) {
        if (m_creates ? looksAlike(earlier.after, edit.values.after) && !earlier.after.isUnknown()
                      : sameValue(earlier.after, edit.values.after) && !mayBeEqual(earlier.before, earlier.after)) {
            return leaves.real.empty() && m_editsMore ? std::nullopt : std::optional(RepeatKind::SameValue);
        }
        const bool steps = stepsThroughTimes(earlier, edit.values) || stepsThroughTimes(edit.values, earlier);
        const ArgumentInputs inputs = steps ? inputsOf(edit) : ArgumentInputs();
        return inputs.argument != nullptr && inputs.changed.empty() ? std::optional(RepeatKind::NewTime) : std::nullopt;
    }

    std::optional<RepeatKind> kindOfUnknown(const Edit& edit, const SortedLeaves& leaves, const Transition& earlier) {
        const bool updates = m_entries[m_later]->change.action() == Action::Update;
        if (leaves.unknown.empty() || !sameValue(earlier.after, edit.values.after) ||
            sameValue(earlier.before, edit.values.before)) {
            return std::nullopt;
        }
        const ArgumentInputs inputs = inputsOf(edit);
        if (!inputs.changed.empty() || m_evidence.origins[m_later]->of(*m_entries[m_later], leaves.unknown.front())) {
            return std::nullopt;
        }
        if (inputs.argument == nullptr && edit.values.after.isUnknown()) {
            return updates && isAllThatChanges() ? std::optional(RepeatKind::Recomputed) : std::nullopt;
        }
        const bool inElements = edit.values.after.isArray();
        const bool isCall = std::ranges::count(inputs.hidden, Symbol::Kind::Function, &Symbol::kind) > 0;
        const bool isTime = differsInTime(earlier.before, edit.values.before);
        const bool isExpression = inputs.argument != nullptr && !inputs.argument->inputs.empty();
        if (!m_creates && isExpression && ((isCall && !inElements) || (isTime && (!inElements || !m_editsMore)))) {
            return RepeatKind::Unknown;
        }
        // A local or a dynamic block may pass on another resource's unknown, but hardly as an element's own id.
        const bool areIds =
            std::ranges::all_of(leaves.unknown, [](const Edit& leaf) { return leaf.known.is(Role::Identifies); });
        const bool bothUpdate = updates && m_entries[m_earlier]->change.action() == Action::Update;
        return inElements && bothUpdate && !m_editsMore && areIds ? std::optional(RepeatKind::NewIds) : std::nullopt;
    }

    /// Whether the later plan does nothing but make unknown what the block does not write.
    bool isAllThatChanges() {
        if (!m_onlyRecomputes) {
            const ResourceChange& entry = *m_entries[m_later];
            const Symbol* block = m_evidence.plans[m_later]->references().resource(entry.address);
            const auto isComputed = [&](std::string_view key) {
                return entry.change.after().member(key).isUnknown() && block->part(key) == nullptr;
            };
            m_onlyRecomputes =
                block != nullptr && sameMarks(entry.change.before(), entry.change.after()) &&
                std::ranges::all_of(differingKeys(entry.change.before(), entry.change.after()), isComputed);
        }
        return *m_onlyRecomputes;
    }

    ArgumentInputs inputsOf(const Edit& edit) const {
        return m_evidence.inputs.inputsOf(m_entries.right->address, attributeOf(edit.path));
    }

    PerSide<const ResourceChange*> m_entries;
    Side m_later;
    Side m_earlier;
    const Evidence& m_evidence;
    bool m_creates;           ///< the earlier plan does
    bool m_editsMore = false; ///< some plan changes more than null for empty, or a known value for an unknown one
    std::optional<bool> m_onlyRecomputes;
    PerSide<std::vector<Path>> m_replacePaths{m_entries.left->change.replacePaths(),
                                              m_entries.right->change.replacePaths()};
    PerSide<std::map<std::string, bool>> m_isOutside;
    std::vector<Repeat> m_found;
};

} // namespace

std::vector<Repeat> findRepeats(const PerSide<const ResourceChange*>& entries, Side later, const Evidence& evidence) {
    return RepeatFinder(entries, later, evidence).run();
}

} // namespace plandiff
