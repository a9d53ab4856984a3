#include "ui/state/viewed_marks.h"

#include "core/review/row_digest.h"
#include "ui/state/folder_overview.h"

#include <algorithm>

namespace plandiff::ui {

bool takesTick(const Row& row) {
    return (row.group == Group::Changes || row.group == Group::Context || row.group == Group::Saved) && !row.onRequest;
}

bool holdsFormerDigests(const std::unordered_set<std::string>& stored) {
    return std::ranges::any_of(stored, isFormerDigest);
}

std::unordered_map<std::string, TickDigests> tickDigestsOf(const Report& report, const std::string& key,
                                                           bool withFormer, const Job& job) {
    std::unordered_map<std::string, TickDigests> digests;
    for (const Row& group : report.review) {
        for (const Row& row : group.children) {
            job.throwIfCancelled();
            if (takesTick(row)) {
                digests[row.id] = {digestOf(row, key), withFormer ? formerDigestOf(row, key) : ""};
            }
        }
    }
    return digests;
}

ViewedMarks::Ticks ViewedMarks::ticksOf(const OpenPair& openPair, const ViewedStore& store, const Job& job) {
    Ticks ticks{.viewed = store.digests()};
    if (openPair.folders) {
        for (const auto& [unit, digests] : openPair.folders->digests) {
            ticks.digestsByRow[rowIdOfUnit(unit)] = digests;
        }
    } else {
        for (const auto& [id, digest] :
             tickDigestsOf(*openPair.report, store.key() + openPair.unit, holdsFormerDigests(ticks.viewed), job)) {
            ticks.digestsByRow[id] = {digest};
        }
    }
    return ticks;
}

void ViewedMarks::setOpenPair(const OpenPairPtr& openPair) {
    m_jobs.cancel();
    m_ticks = {};
    emit changed();
    if (openPair->report) {
        m_jobs.run([openPair, store = m_store](
                       const Job& job) { return std::make_shared<Ticks>(ticksOf(*openPair, store, job)); },
                   [this](const std::shared_ptr<Ticks>& ticks) {
                       m_ticks = std::move(*ticks);
                       emit changed();
                   });
    }
}

bool ViewedMarks::areViewed(const std::vector<TickDigests>& digests) const {
    return std::ranges::all_of(digests, [this](const TickDigests& tick) {
        return m_ticks.viewed.contains(tick.current) || m_ticks.viewed.contains(tick.former);
    });
}

bool ViewedMarks::isViewed(const Row& row) const {
    const auto digests = m_ticks.digestsByRow.find(row.id);
    return digests != m_ticks.digestsByRow.end() && areViewed(digests->second);
}

bool ViewedMarks::isViewed(const OpenFolders& folders, const std::string& unit) const {
    const auto digests = folders.digests.find(unit);
    return digests == folders.digests.end() || areViewed(digests->second);
}

void ViewedMarks::setViewed(const std::vector<const Row*>& rows, bool isViewed) {
    std::vector<std::string> digests;
    for (const Row* row : rows) {
        if (const auto own = m_ticks.digestsByRow.find(row->id); own != m_ticks.digestsByRow.end()) {
            for (const TickDigests& tick : own->second) {
                digests.push_back(tick.current);
                if (!isViewed && m_ticks.viewed.contains(tick.former)) {
                    digests.push_back(tick.former);
                }
            }
        }
    }
    for (const std::string& digest : digests) {
        if (isViewed) {
            m_ticks.viewed.insert(digest);
        } else {
            m_ticks.viewed.erase(digest);
        }
    }
    emit changed();
    if (!m_store.record(digests, isViewed)) {
        emit notSaved();
    }
}

void ViewedMarks::forgetAll() {
    m_ticks.viewed.clear();
    emit changed();
    if (!m_store.forget()) {
        emit notSaved();
    }
}

std::size_t ViewedMarks::viewedCount() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(m_ticks.digestsByRow, [this](const auto& entry) { return areViewed(entry.second); }));
}

} // namespace plandiff::ui
