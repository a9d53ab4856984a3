#include "core/callouts/crossings.h"

#include "core/base/text.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace plandiff {
namespace {

// A created element with an unknown inside has no hash to be found by, and is tried against each deleted one.
constexpr std::size_t mostTries = 1'000'000;

std::uint64_t slotOf(const ElementEdit& edit) {
    return mixHash(edit.place, edit.mapKey ? hashText(*edit.mapKey) : 0);
}

/// An element that may come out as it went in is not deleted for certain.
bool isSettled(const ElementEdit& edit) {
    return !edit.element.isUnknown() && !(edit.partner.exists() && mayBeEqual(edit.element, edit.partner));
}

class Creations {
public:
    explicit Creations(const ElementEdits& edits) {
        for (const ElementEdit& edit : edits) {
            if (!edit.created || !isSettled(edit)) {
                continue;
            }
            if (edit.element.holdsUnknown()) {
                m_partlyKnown[slotOf(edit)].push_back(&edit);
            } else {
                m_known.emplace(mixHash(slotOf(edit), edit.element.hash()), &edit);
            }
        }
    }

    const ElementEdit* undoing(const ElementEdit& deleted) {
        const auto undoes = [&](const ElementEdit* created) {
            return (deleted.direct || created->direct) && mayBeEqual(deleted.element, created->element) &&
                   !(deleted.partner.exists() && mayBeEqual(deleted.partner, created->element));
        };
        if (const auto known = m_known.find(mixHash(slotOf(deleted), deleted.element.hash()));
            known != m_known.end() && undoes(known->second)) {
            return known->second;
        }
        for (const ElementEdit* created : m_partlyKnown[slotOf(deleted)]) {
            if (++m_tries > mostTries) {
                break;
            }
            if (undoes(created)) {
                return created;
            }
        }
        return nullptr;
    }

private:
    std::unordered_map<std::uint64_t, const ElementEdit*> m_known;
    std::unordered_map<std::uint64_t, std::vector<const ElementEdit*>> m_partlyKnown;
    std::size_t m_tries = 0;
};

} // namespace

std::vector<Crossing> findCrossings(const PerSide<const ElementEdits*>& edits) {
    struct Pair {
        Side deleter;
        const ElementEdit* deleted;
        const ElementEdit* created;
    };
    std::vector<Pair> pairs;
    auto enclosing = perSide([&](Side side) { return std::vector<bool>(edits[side]->size()); });
    const auto markEnclosing = [&](Side side, const ElementEdit& edit) {
        for (std::optional<std::size_t> parent = edit.parent; parent; parent = (*edits[side])[*parent].parent) {
            enclosing[side][*parent] = true;
        }
    };
    for (const Side deleter : bothSides) {
        Creations creations(*edits[opposite(deleter)]);
        for (const ElementEdit& deleted : *edits[deleter]) {
            if (const ElementEdit* created =
                    !deleted.created && isSettled(deleted) ? creations.undoing(deleted) : nullptr) {
                pairs.push_back({deleter, &deleted, created});
                markEnclosing(deleter, deleted);
                markEnclosing(opposite(deleter), *created);
            }
        }
    }

    std::vector<Crossing> crossings;
    std::map<std::uint64_t, std::size_t> positions;
    for (const auto& [deleter, deleted, created] : pairs) {
        if (enclosing[deleter][deleted->self] || enclosing[opposite(deleter)][created->self]) {
            continue;
        }
        const auto [position, isNew] = positions.emplace(deleted->place, crossings.size());
        if (isNew) {
            crossings.push_back({deleter, deleted, {}});
        }
        crossings[position->second].all.emplace_back(deleter, deleted);
    }
    return crossings;
}

} // namespace plandiff
