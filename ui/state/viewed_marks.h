// Which differences of the open pair the user has ticked as viewed. A tick belongs to the difference itself, so it
// outlives a reload and clears when the difference changes.
#pragma once

#include "ui/state/open_pair.h"
#include "ui/state/viewed_store.h"
#include "ui/support/job_runner.h"

#include <unordered_map>

namespace plandiff::ui {

/// For a row directly under its group: a resource, a repeat or the like.
bool takesTick(const Row& row);

bool holdsFormerDigests(const std::unordered_set<std::string>& stored);

/// By row id, for each row that takes a tick.
std::unordered_map<std::string, TickDigests> tickDigestsOf(const Report& report, const std::string& key,
                                                           bool withFormer, const Job& job);

class ViewedMarks : public QObject {
    Q_OBJECT

public:
    explicit ViewedMarks(ViewedStore store) : m_store(std::move(store)) {}

    /// Finds the ticks in the background. Until then there is nothing to tick.
    void setOpenPair(const OpenPairPtr& openPair);
    const JobRunner& jobs() const { return m_jobs; }

    bool isViewed(const Row& row) const;
    /// Whether all in that unit of the open folders is.
    bool isViewed(const OpenFolders& folders, const std::string& unit) const;
    void setViewed(const std::vector<const Row*>& rows, bool isViewed);
    /// Of every pair.
    void forgetAll();

    std::size_t viewedCount() const;
    std::size_t total() const { return m_ticks.digestsByRow.size(); }

signals:
    void changed();
    void notSaved();

private:
    struct Ticks {
        std::unordered_map<std::string, std::vector<TickDigests>> digestsByRow; ///< a unit's row has many
        std::unordered_set<std::string> viewed;
    };

    static Ticks ticksOf(const OpenPair& openPair, const ViewedStore& store, const Job& job);
    bool areViewed(const std::vector<TickDigests>& digests) const;

    ViewedStore m_store;
    Ticks m_ticks;
    JobRunner m_jobs;
};

} // namespace plandiff::ui
