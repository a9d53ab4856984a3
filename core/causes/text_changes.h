// Whether the difference in an input accounts for the difference in a value, going by their texts: an image that goes
// from `app:1.4` to `app:1.5` is accounted for by a variable that goes from `1.4` to `1.5`. Letter case is ignored.
#pragma once

#include "core/base/per_side.h"
#include "core/plan/plan_value.h"

#include <unordered_map>
#include <unordered_set>

namespace plandiff {

/// The difference between two values, and how much of it is still to be accounted for.
class Discrepancy {
public:
    /// `key` is that of a member or an instance which only one side has.
    explicit Discrepancy(const PerSide<PlanValue>& values, std::string_view key = {});

    bool isAccountedFor() const;
    /// Whether the value on that side is made from `input`, or is a part of it.
    bool resembles(Side side, const PlanValue& input) const;

private:
    friend class TextChanges;

    PerSide<std::string> m_texts;
    PerSide<std::vector<std::uint64_t>> m_own; ///< the words and signs that a side has more often than the other
    PerSide<std::unordered_set<std::uint64_t>> m_open; ///< those of them that nothing accounts for yet
    bool m_isTouched = false;
};

/// The scalars that differ between the two values of an input.
class TextChanges {
public:
    enum class Trail : std::uint8_t {
        Seen,  ///< the value is known to refer to the input
        Unseen ///< it only may, so `2` against `3` inside a longer text proves nothing
    };

    /// With `lacksLeft`, nothing is known of the left value, and it is enough to account for what is new.
    TextChanges(const PerSide<PlanValue>& values, bool lacksLeft);

    /// Adds the strings and numbers that an edit to the code takes out, on the left, and puts in.
    void addLiterals(const PerSide<std::vector<std::string_view>>& literals);

    /// Whether this accounts for any of `discrepancy`, and strikes that off.
    bool accountFor(Discrepancy& discrepancy, Trail trail) const;

private:
    struct Change {
        PerSide<std::string> texts; ///< one is empty if the scalar comes or goes
        PerSide<std::vector<std::uint64_t>> own;
    };

    void add(PerSide<std::string> texts);
    void addOnOneSide(Side side, std::string_view text);
    void addAll(const Transition& values, bool alsoByIndex);
    bool fits(const Change& change, const Discrepancy& discrepancy, Trail trail) const;
    void strikeOff(const Change& change, Discrepancy& discrepancy, Trail trail) const;

    bool m_lacksLeft;
    std::vector<Change> m_changes;
    std::unordered_set<std::uint64_t> m_added;
    PerSide<std::unordered_map<std::uint64_t, std::vector<std::size_t>>> m_byWord;
};

} // namespace plandiff
