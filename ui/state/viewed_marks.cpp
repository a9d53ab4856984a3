#include "ui/state/viewed_marks.h"

#include "core/present/row_digest.h"

#include <algorithm>

namespace plandiff::ui {

bool takesTick(const Row& row) {
    return (row.group == Group::Changes || row.group == Group::Context) && !row.onRequest;
}

ViewedMarks::Ticks ViewedMarks::ticksOf(const Report& report, const ViewedStore& store, const Job& job) {
    const std::string key = store.key();
    const std::unordered_set<std::string> viewed = store.digests();
    Ticks ticks;
    for (const Row& group : report.review) {
        for (const Row& row : group.children) {
            job.throwIfCancelled();
            if (takesTick(row)) {
                const std::string digest = digestOf(row, key);
                ticks[row.id] = {digest, viewed.contains(digest)};
            }
        }
    }
    return ticks;
}

void ViewedMarks::setOpenPair(const OpenPairPtr& openPair) {
    m_jobs.cancel();
    m_ticks.clear();
    emit changed();
    if (openPair->report) {
        m_jobs.run([openPair, store = m_store](
                       const Job& job) { return std::make_shared<Ticks>(ticksOf(*openPair->report, store, job)); },
                   [this](const std::shared_ptr<Ticks>& ticks) {
                       m_ticks = std::move(*ticks);
                       emit changed();
                   });
    }
}

bool ViewedMarks::isViewed(const Row& row) const {
    const auto tick = m_ticks.find(row.id);
    return tick != m_ticks.end() && tick->second.isViewed;
}

void ViewedMarks::setViewed(const std::vector<const Row*>& rows, bool isViewed) {
    std::vector<std::string> digests;
    for (const Row* row : rows) {
        if (const auto tick = m_ticks.find(row->id); tick != m_ticks.end()) {
            tick->second.isViewed = isViewed;
            digests.push_back(tick->second.digest);
        }
    }
    emit changed();
    if (!m_store.record(digests, isViewed)) {
        emit notSaved();
    }
}

void ViewedMarks::forgetAll() {
    for (auto& [id, tick] : m_ticks) {
        tick.isViewed = false;
    }
    emit changed();
    if (!m_store.forget()) {
        emit notSaved();
    }
}

std::size_t ViewedMarks::viewedCount() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(m_ticks, [](const auto& entry) { return entry.second.isViewed; }));
}

} // namespace plandiff::ui
