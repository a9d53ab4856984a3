// Owns the open plans and the job that loads them. Panes only read what it publishes.
#pragma once

#include "ui/state/loading.h"
#include "ui/support/job_runner.h"

#include <deque>

namespace plandiff::ui {

class Controller : public QObject {
    Q_OBJECT

public:
    explicit Controller(Services services, QObject* parent = nullptr);

    /// Never null.
    const OpenPairPtr& openPair() const { return m_openPair; }
    const Services& services() const { return m_services; }
    const JobRunner& jobs() const { return m_jobs; }

    /// A whole pair replaces what is loading; anything less waits its turn.
    void open(const Request& request);
    /// These two are for open folders, and do nothing until all of their units are compared.
    void openUnit(const std::string& name);
    void showOverview();
    void swap();
    /// Reads the files again. Plans from pipes and the clipboard stay as they are.
    void reload();
    void close();
    void cancel();
    void setReloadsOnChange(bool reloads) { m_reloadsOnChange = reloads; }

signals:
    void changed(plandiff::ui::Purpose purpose);
    void failed(const std::vector<plandiff::Error>& errors);
    /// `afterFailure` is set when `failed` has just said why.
    void conversionWanted(const plandiff::ui::Request& request, bool afterFailure);
    void receiptGiven(const plandiff::Source& receipt);
    /// One folder was given, and the one for `side` is still wanted.
    void folderWanted(plandiff::Side side);
    /// A file has changed on disk, and has not been read again.
    void outdated(const std::filesystem::path& path);

private:
    /// Made when its turn comes, from what is open by then.
    using Step = std::function<Request(const OpenPair&)>;

    /// Where a job leaves the overview of the units so far.
    struct EarlyResult {
        std::mutex mutex;
        OpenPairPtr overview;
        bool wasShown = false;
    };

    /// False unless the request is for folders.
    bool openFolders(const Request& request);
    void showEarlyResult();
    void enqueue(Step step);
    void startNext();
    void finish(const LoadResult& result, Purpose purpose);
    void publish(OpenPairPtr openPair, Purpose purpose);
    void fileChanged(const std::filesystem::path& path);

    Services m_services;
    OpenPairPtr m_openPair = std::make_shared<const OpenPair>();
    std::deque<Step> m_steps;
    PathPair m_givenFolders;
    std::shared_ptr<EarlyResult> m_early = std::make_shared<EarlyResult>();
    bool m_hasReloadWaiting = false;
    bool m_reloadsOnChange = true;
    FileWatcher m_watcher;
    JobRunner m_jobs;
};

} // namespace plandiff::ui
