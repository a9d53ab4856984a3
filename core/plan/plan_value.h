// A value together with its unknown and sensitive masks. A view: cheap to copy, valid while its plan lives.
#pragma once

#include "core/json/document.h"
#include "core/plan/path.h"

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace plandiff {

class PlanValue {
public:
    PlanValue() = default;
    explicit PlanValue(json::Value value, json::Value unknown = {}, json::Value sensitive = {})
        : m_value(value), m_unknown(unknown.holdsTrue() ? unknown : json::Value()),
          m_sensitive(sensitive.holdsTrue() ? sensitive : json::Value()) {}

    /// Absent if the item is unknown.
    json::Value value() const { return isUnknown() ? json::Value() : m_value; }
    json::Value unknownMask() const { return m_unknown; }
    json::Value sensitiveMask() const { return m_sensitive; }

    bool exists() const { return m_value.exists() || m_unknown.exists(); }
    bool isUnknown() const { return m_unknown.isTrue(); }
    bool holdsUnknown() const { return m_unknown.exists(); }
    /// Marked sensitive by its own plan, here or above.
    bool isMarked() const { return m_sensitive.isTrue(); }
    bool isObject() const { return value().isObject(); }
    bool isArray() const { return value().isArray(); }
    bool isContainer() const { return value().isContainer(); }
    /// Absent, null, "", [] or {}.
    bool isEmpty() const;
    /// Empty, false or 0: what old providers store where they plan null.
    bool isDefaultLike() const;

    /// The children of an unknown item are unknown.
    PlanValue member(std::string_view key) const;
    PlanValue element(std::size_t index) const;
    /// Of an object, unknown members included, sorted.
    std::vector<std::string_view> keys() const;
    /// Of an array.
    std::vector<PlanValue> elements() const;

    /// Equal for items with the same value.
    std::uint64_t hash() const;

private:
    json::Value m_value;
    json::Value m_unknown;
    json::Value m_sensitive;
};

/// Calls `visit` with each known string, number and boolean in `item`, and its place below `place`.
void forEachScalar(const PlanValue& item, std::uint64_t place,
                   const std::function<void(json::Value, std::uint64_t)>& visit);

/// The same values and unknowns. Two unknowns count as the same, since the plans say the same of them.
bool sameValue(const PlanValue& first, const PlanValue& second);
/// Whether the two can turn out equal: an unknown stands for anything.
bool mayBeEqual(const PlanValue& first, const PlanValue& second);
/// As `mayBeEqual`, and null stands for an empty value, false or 0, as it does for old providers.
bool looksAlike(const PlanValue& first, const PlanValue& second);
/// The same places are marked sensitive.
bool sameMarks(const PlanValue& first, const PlanValue& second);

/// The keys of any of the items, sorted.
std::vector<std::string_view> keysOfAny(std::initializer_list<PlanValue> items);

/// Those of `keysOfAny` under which the two lack `sameValue`.
std::vector<std::string_view> differingKeys(const PlanValue& first, const PlanValue& second);

/// One place within one plan. A create has no `before` and a delete no `after`; see Change.
struct Transition {
    PlanValue before;
    PlanValue after;

    /// What the place will hold, or else what it held.
    const PlanValue& latest() const { return after.exists() ? after : before; }
    Transition member(std::string_view key) const { return {before.member(key), after.member(key)}; }
    Transition at(const PathStep& step) const;
    Transition below(std::span<const PathStep> path) const;
    bool changes() const { return !sameValue(before, after); }
};

} // namespace plandiff
