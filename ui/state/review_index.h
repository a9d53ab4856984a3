// What can be ticked, flagged and noted in one review, and the keyed digests that those are stored under. Built off the
// GUI thread and immutable afterwards.
#pragma once

#include "ui/state/open_pair.h"

#include <unordered_set>

namespace plandiff::ui {

inline bool isDifference(Group group) {
    return group == Group::Changes || group == Group::Context || group == Group::Saved;
}

/// A resource, a repeat or the like that stands directly under its group or unit.
inline bool takesTick(const Row& row, const Row& parent) {
    return (parent.kind == RowKind::Group || parent.summary) && isDifference(row.group) &&
           (!row.onRequest || row.topic == Topic::Variable) && row.kind != RowKind::Group &&
           row.kind != RowKind::Branch && !row.summary;
}

struct TickKeys {
    std::string key;
    std::string scope;
    bool wantsFormer = false;
};

bool holdsFormerDigests(const std::unordered_set<std::string>& stored);
DigestsByRow tickDigestsOf(const Report& report, const TickKeys& keys, const std::string& unit, const Job& job);

struct ReviewIndex {
    struct Tick {
        const Row* row = nullptr;
        TickDigests digests;
    };
    /// A row that can be flagged and noted.
    struct Spot {
        const Row* row = nullptr;
        std::optional<std::size_t> tick; ///< the one that it lies in
        std::size_t order = 0;
    };
    struct Span {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    OpenPairPtr openPair;
    std::string key;
    std::string scope; ///< as a keyed digest
    std::vector<Tick> ticks;
    std::unordered_map<std::string_view, Span> ticksByRow; ///< a unit's row has many
    std::unordered_map<std::string, Spot> spots;
    std::map<ResourceKey, const Row*> resources;

    /// The same for a row in every view of the review, and after its values have changed.
    std::string spotOf(const Row& row) const;
    /// The row that takes a flag meant for `row`: itself, or else its resource. Null if there is none.
    const Row* holderOf(const Row& row) const;
};

/// `openPair` has a report. Throws Cancelled.
ReviewIndex indexOf(OpenPairPtr openPair, const std::string& key, bool wantsFormer, const Job& job);

} // namespace plandiff::ui
