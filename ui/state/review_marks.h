// What the user has ticked, flagged and noted in the open review. A tick belongs to the difference itself, so it
// outlives a reload and clears when the difference changes. A flag or a note stays then, and is stale.
#pragma once

#include "core/report/review_summary.h"
#include "ui/state/remark_store.h"
#include "ui/state/review_index.h"
#include "ui/state/viewed_store.h"
#include "ui/support/job_runner.h"

namespace plandiff::ui {

class ReviewMarks : public QObject {
    Q_OBJECT

public:
    /// `folder` holds the files.
    explicit ReviewMarks(const QString& folder) : m_store(folder), m_remarks(folder) {}

    /// Finds the marks in the background. Until then there is nothing to mark.
    void setOpenPair(const OpenPairPtr& openPair);
    const JobRunner& jobs() const { return m_jobs; }
    const ReviewIndex& index() const { return *m_index; }

    // Rows are named by their ids.
    bool isViewed(std::string_view row) const;
    /// It was ticked once, with other values.
    bool hasChanged(std::string_view row) const;
    void setViewed(const std::vector<std::string_view>& rows, bool isViewed);
    /// Whether all in that unit of the open folders is.
    bool isViewed(const OpenFolders& folders, const std::string& unit) const;
    std::size_t viewedCount() const;
    std::size_t total() const { return m_index->ticks.size(); }

    /// What is on that very row.
    std::optional<RowRemark> remarkOn(const Row& row) const;
    /// Whether that row takes a tick, and some row in it is flagged.
    bool holdsFlag(std::string_view row) const;
    /// What `row` has now, ready to be changed and stored even after another review has opened. Nothing if no row takes
    /// a flag for it.
    std::optional<StoredRemark> draftFor(const Row& row) const;
    void store(const StoredRemark& remark);
    /// In the order of the rows.
    std::vector<std::pair<const Row*, RowRemark>> remarks() const;

    /// It holds until the plans are read again.
    void decide(const ReviewOutcome& outcome) { m_outcome = outcome; }
    ReviewOutcome outcome() const;

    // Of every review.
    void forgetTicks();
    void forgetRemarks();

signals:
    void changed();
    /// The marks of a new review are known.
    void loaded();
    void notSaved();

private:
    bool isViewed(const TickDigests& digests) const;
    std::span<const ReviewIndex::Tick> ticksOf(std::string_view row) const;
    StoredRemark blankFor(const std::string& spot) const;
    void matchRemarks();
    void finishChange(bool isSaved);

    ViewedStore m_store;
    RemarkStore m_remarks;
    std::shared_ptr<const ReviewIndex> m_index = std::make_shared<const ReviewIndex>();
    std::unordered_set<std::string> m_viewed;
    std::map<std::string, RowRemark> m_bySpot; ///< those of this review
    ReviewOutcome m_outcome;
    JobRunner m_jobs;
};

} // namespace plandiff::ui
