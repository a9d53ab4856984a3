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
    /// A file has changed on disk, and has not been read again.
    void outdated(const std::filesystem::path& path);

private:
    /// Made when its turn comes, from what is open by then.
    using Step = std::function<Request(const OpenPair&)>;

    void enqueue(Step step);
    void startNext();
    void finish(const LoadResult& result, Purpose purpose);
    void publish(OpenPairPtr openPair, Purpose purpose);
    void fileChanged(const std::filesystem::path& path);

    Services m_services;
    OpenPairPtr m_openPair = std::make_shared<const OpenPair>();
    std::deque<Step> m_steps;
    bool m_hasReloadWaiting = false;
    bool m_reloadsOnChange = true;
    FileWatcher m_watcher;
    JobRunner m_jobs;
};

} // namespace plandiff::ui
