#include "ui/state/review_marks.h"

#include "ui/support/release.h"

#include <algorithm>

namespace plandiff::ui {

void ReviewMarks::setOpenPair(const OpenPairPtr& openPair) {
    m_jobs.cancel();
    m_index = std::make_shared<const ReviewIndex>();
    m_outcome = {};
    finishChange(true);
    if (!openPair->report) {
        return;
    }
    m_jobs.run(
        [openPair, store = m_store](const Job& job) {
            auto viewed = std::make_shared<std::unordered_set<std::string>>(store.digests());
            return std::pair(
                sharedAndReleasedOffGuiThread(indexOf(openPair, store.key(), holdsFormerDigests(*viewed), job)),
                viewed);
        },
        [this](const auto& found) {
            m_index = found.first;
            m_viewed = std::move(*found.second);
            m_remarks.read();
            finishChange(true);
            emit loaded();
        });
}

void ReviewMarks::finishChange(bool isSaved) {
    matchRemarks();
    emit changed();
    if (!isSaved) {
        emit notSaved();
    }
}

std::span<const ReviewIndex::Tick> ReviewMarks::ticksOf(std::string_view row) const {
    const auto found = m_index->ticksByRow.find(row);
    const ReviewIndex::Span span = found == m_index->ticksByRow.end() ? ReviewIndex::Span() : found->second;
    return std::span(m_index->ticks).subspan(span.begin, span.end - span.begin);
}

bool ReviewMarks::isViewed(const TickDigests& digests) const {
    return m_viewed.contains(digests.current) || (!digests.former.empty() && m_viewed.contains(digests.former));
}

bool ReviewMarks::isViewed(std::string_view row) const {
    const auto ticks = ticksOf(row);
    return !ticks.empty() &&
           std::ranges::all_of(ticks, [this](const ReviewIndex::Tick& tick) { return isViewed(tick.digests); });
}

bool ReviewMarks::hasChanged(std::string_view row) const {
    return std::ranges::any_of(ticksOf(row), [this](const ReviewIndex::Tick& tick) {
        return m_viewed.contains(tick.digests.place) && !isViewed(tick.digests);
    });
}

bool ReviewMarks::isViewed(const OpenFolders& folders, const std::string& unit) const {
    const auto digests = folders.digests.find(unit);
    return digests == folders.digests.end() ||
           std::ranges::all_of(digests->second, [this](const auto& entry) { return isViewed(entry.second); });
}

void ReviewMarks::setViewed(const std::vector<std::string_view>& rows, bool isViewed) {
    std::vector<std::string> lines;
    for (const std::string_view row : rows) {
        for (const auto& [own, digests] : ticksOf(row)) {
            for (const std::string& digest : {digests.current, digests.place, isViewed ? "" : digests.former}) {
                if (!digest.empty() && (isViewed ? m_viewed.insert(digest).second : m_viewed.erase(digest) > 0)) {
                    lines.push_back(digest);
                }
            }
        }
    }
    finishChange(m_store.record(lines, isViewed));
}

std::size_t ReviewMarks::viewedCount() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        m_index->ticks, [this](const ReviewIndex::Tick& tick) { return isViewed(tick.digests); }));
}

StoredRemark ReviewMarks::blankFor(const std::string& spot) const {
    const std::optional<std::size_t> tick = m_index->spots.at(spot).tick;
    return {spot, m_index->scope, tick ? m_index->ticks[*tick].digests.current : ""};
}

void ReviewMarks::matchRemarks() {
    m_bySpot.clear();
    for (const auto& [spot, stored] : m_remarks.remarks()) {
        if (!m_index->spots.contains(spot) || !stored.isAbout(blankFor(spot))) {
            continue;
        }
        const bool isStale = stored.digest != blankFor(spot).digest;
        if (!isStale || !m_bySpot.contains(spot)) {
            m_bySpot[spot] = {placeInWords(*m_index->spots.at(spot).row), stored.text, stored.isFlagged, isStale};
        }
    }
}

std::optional<RowRemark> ReviewMarks::remarkOn(const Row& row) const {
    const auto found = m_bySpot.empty() ? m_bySpot.end() : m_bySpot.find(m_index->spotOf(row));
    return found == m_bySpot.end() ? std::nullopt : std::optional(found->second);
}

bool ReviewMarks::holdsFlag(std::string_view row) const {
    const auto ticks = ticksOf(row);
    return !ticks.empty() && std::ranges::any_of(m_bySpot, [&](const auto& entry) {
        const std::optional<std::size_t> tick = m_index->spots.at(entry.first).tick;
        return entry.second.isFlagged && tick && &m_index->ticks[*tick] >= &ticks.front() &&
               &m_index->ticks[*tick] <= &ticks.back();
    });
}

std::optional<StoredRemark> ReviewMarks::draftFor(const Row& row) const {
    const Row* holder = m_index->holderOf(row);
    if (holder == nullptr || !m_index->spots.contains(m_index->spotOf(*holder))) {
        return std::nullopt;
    }
    StoredRemark draft = blankFor(m_index->spotOf(*holder));
    const RowRemark present = remarkOn(*holder).value_or(RowRemark());
    draft.text = present.text;
    draft.isFlagged = present.isFlagged;
    return draft;
}

void ReviewMarks::store(const StoredRemark& remark) {
    finishChange(m_remarks.put(remark));
}

std::vector<std::pair<const Row*, RowRemark>> ReviewMarks::remarks() const {
    std::map<std::size_t, std::pair<const Row*, RowRemark>> ordered;
    for (const auto& [spot, remark] : m_bySpot) {
        ordered[m_index->spots.at(spot).order] = {m_index->spots.at(spot).row, remark};
    }
    std::vector<std::pair<const Row*, RowRemark>> all;
    all.reserve(ordered.size());
    for (const auto& [order, entry] : ordered) {
        all.push_back(entry);
    }
    return all;
}

ReviewOutcome ReviewMarks::outcome() const {
    ReviewOutcome outcome = m_outcome;
    outcome.viewed = viewedCount();
    outcome.total = total();
    outcome.remarks.clear();
    for (const auto& [row, remark] : remarks()) {
        outcome.remarks.push_back(remark);
    }
    return outcome;
}

void ReviewMarks::forgetTicks() {
    m_viewed.clear();
    finishChange(m_store.forget());
}

void ReviewMarks::forgetRemarks() {
    finishChange(m_remarks.forget());
}

} // namespace plandiff::ui
