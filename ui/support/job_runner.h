// Runs work off the GUI thread and delivers its result on it. A new job cancels the one before, whose result
// is dropped.
#pragma once

#include "core/base/error.h"
#include "core/base/job.h"

#include <QObject>

#include <atomic>
#include <future>
#include <list>
#include <mutex>
#include <vector>

namespace plandiff::ui {

class JobRunner : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;
    /// Cancels, and waits for the threads.
    ~JobRunner() override;

    /// `work(job)` runs on a thread of its own, and may throw. `done(result)` runs on this object's thread.
    template <typename Work, typename Done>
    void run(Work work, Done done) {
        start([work = std::move(work), done = std::move(done)](const Job& job) mutable -> Delivery {
            return [done, result = work(job)]() mutable { done(std::move(result)); };
        });
    }

    void cancel();
    bool isBusy() const { return m_busy; }

signals:
    void busyChanged(bool busy);
    void stageChanged(const QString& stage);
    void failed(const plandiff::Error& error);

protected:
    void customEvent(QEvent* event) override;

private:
    using Delivery = std::function<void()>;
    using Task = std::function<Delivery(const Job&)>;

    struct Letter {
        std::uint64_t job = 0;
        bool isLast = false;
        Delivery deliver;
    };

    void start(Task task);
    void perform(const Task& task, std::uint64_t number);
    void post(Letter letter);
    void setBusy(bool busy);

    std::atomic<std::uint64_t> m_current = 0;
    bool m_busy = false;
    // Standard primitives rather than queued signals, so that ThreadSanitizer sees the hand-over.
    std::mutex m_mutex;
    std::vector<Letter> m_letters;
    std::list<std::future<void>> m_threads;
};

} // namespace plandiff::ui
