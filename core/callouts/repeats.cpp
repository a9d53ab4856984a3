#include "core/callouts/repeats.h"

#include "core/base/text.h"
#include "core/compare/drift.h"
#include "core/text/respelling.h"

#include <algorithm>
#include <set>

namespace plandiff {
namespace {

bool makesRealEdit(const Change& change) {
    return change.alters() && !looksAlike(change.before(), change.after());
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
    RepeatFinder(const PerSide<const ResourceChange*>& entries, const PlanPair& plans, InputTracer& tracer)
        : m_entries(entries), m_plans(plans), m_tracer(tracer),
          m_editsMore(onEitherSide([&](Side side) { return makesRealEdit(entries[side]->change); })) {}

    void visit(const FourValues& values, const PerSide<Transition>& drift, const Path& path) {
        if (!values.left.changes() || !values.right.changes() || !mayCount(path)) {
            return;
        }
        if (!values.left.after.isObject() || !values.right.after.isObject() ||
            !onEitherSide([&](Side side) { return values[side].before.isObject(); })) {
            if (const std::optional<Repeat::Kind> kind = path.empty() ? std::nullopt : kindOf(values, path)) {
                found.push_back({*kind, path, values,
                                 perSide([&](Side side) { return lostValue(side, drift[side], values[side], path); })});
            }
            return;
        }
        for (const std::string_view key : keysOfAny({values.left.before, values.left.after})) {
            if (const FourValues members{values.left.member(key), values.right.member(key)}; members.left.changes()) {
                visit(members, {drift.left.member(key), drift.right.member(key)}, withStep(path, std::string(key)));
            }
        }
    }

    std::vector<Repeat> found;

private:
    static const std::string& attributeOf(const Path& path) { return std::get<std::string>(path.front()); }

    bool mayCount(const Path& path) const {
        return path.size() != 1 || !onEitherSide([&](Side side) {
                   const auto forces = [&](const Path& forcing) {
                       return !forcing.empty() && forcing.front() == path.front();
                   };
                   return m_entries[side]->change.action() == Action::Replace &&
                          std::ranges::none_of(m_replacePaths[side], forces);
               });
    }

    bool lostValue(Side side, const Transition& drift, const Transition& planned, const Path& path) const {
        if (!drift.changes() || !mayBeEqual(drift.before, planned.after)) {
            return false;
        }
        return looksAlike(drift.before, drift.after) ||
               changedOutside(*m_plans[side], *m_plans[side]->drift().find(m_entries[side]->address),
                              attributeOf(path));
    }

    std::optional<Repeat::Kind> kindOf(const FourValues& values, const Path& path) {
        const auto afters = each(values, &Transition::after);
        const bool creates =
            onEitherSide([&](Side side) { return m_entries[side]->change.action() == Action::Create; });
        if (!onEitherSide([&](Side side) { return mayBeEqual(values[side].before, values[side].after); })) {
            if (creates ? mayBeEqual(afters.left, afters.right) : sameValue(afters.left, afters.right)) {
                const bool isNullForEmpty = onEitherSide([&](Side side) {
                    return m_entries[side]->change.alters() && looksAlike(values[side].before, values[side].after);
                });
                return isNullForEmpty && m_editsMore ? std::nullopt : std::optional(Repeat::Kind::SameValue);
            }
            const bool steps =
                onEitherSide([&](Side side) { return stepsThroughTimes(values[side], values[opposite(side)]); });
            return steps && isWritten(path) && inputsOf(path).changed.empty() ? std::optional(Repeat::Kind::NewTime)
                                                                              : std::nullopt;
        }
        if (creates || !afters.left.holdsUnknown() || !sameValue(afters.left, afters.right) ||
            sameValue(values.left.before, values.right.before)) {
            return std::nullopt;
        }
        return kindOfUnknown(values, path);
    }

    std::optional<Repeat::Kind> kindOfUnknown(const FourValues& values, const Path& path) {
        const Inputs inputs = inputsOf(path);
        if (!inputs.changed.empty() || inputs.isUnknown) {
            return std::nullopt;
        }
        const bool inElements = values.left.after.isArray();
        const bool isTime = differsInTime(values.left.before, values.right.before);
        const ConfigValue written =
            ConfigValue::arguments(m_plans.right->configuration().find(m_entries.right->address))
                .member(attributeOf(path));
        if (written.holdsOpaque() && ((inputs.isCall && !inElements) || (isTime && (!inElements || !m_editsMore)))) {
            return Repeat::Kind::Unknown;
        }
        const bool updates =
            !onEitherSide([&](Side side) { return m_entries[side]->change.action() != Action::Update; });
        return inElements && updates && !m_editsMore && onlyIdsAreUnknown(values.left.after)
                   ? std::optional(Repeat::Kind::NewIds)
                   : std::nullopt;
    }

    /// A local or a dynamic block may pass on another resource's unknown, but hardly as an element's own id.
    static bool onlyIdsAreUnknown(const PlanValue& value) {
        return !value.isUnknown() && std::ranges::all_of(value.elements(), onlyIdsAreUnknown) &&
               std::ranges::all_of(value.keys(), [&](std::string_view key) {
                   return (value.member(key).isUnknown() &&
                           isOneOf(key, {"id", "uid", "uuid", "ref", "etag", "rule_id", "arn"})) ||
                          onlyIdsAreUnknown(value.member(key));
               });
    }

    bool isWritten(const Path& path) const {
        return m_plans.right->configuration().find(m_entries.right->address).expressions()[attributeOf(path)].exists();
    }

    Inputs inputsOf(const Path& path) { return m_tracer.ofAttribute(m_entries.right->address, attributeOf(path)); }

    PerSide<const ResourceChange*> m_entries;
    PlanPair m_plans;
    InputTracer& m_tracer;
    bool m_editsMore; ///< some plan changes more than null for empty, or a known value for an unknown one
    PerSide<std::vector<Path>> m_replacePaths{m_entries.left->change.replacePaths(),
                                              m_entries.right->change.replacePaths()};
};

} // namespace

std::vector<Repeat> findRepeats(const PerSide<const ResourceChange*>& entries, const PlanPair& plans,
                                InputTracer& tracer) {
    const auto drift = perSide([&](Side side) {
        const ResourceChange* drifted = plans[side]->drift().find(entries[side]->address);
        return drifted != nullptr ? drifted->change.values() : Transition();
    });
    RepeatFinder finder(entries, plans, tracer);
    finder.visit({entries.left->change.values(), entries.right->change.values()}, drift, {});
    return std::move(finder.found);
}

} // namespace plandiff
