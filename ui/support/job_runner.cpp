#include "ui/support/job_runner.h"

#include "core/base/parallel.h"
#include "ui/support/release.h"
#include "ui/support/strings.h"

#include <QCoreApplication>
#include <QEvent>

#include <system_error>
#include <utility>

namespace plandiff::ui {

JobRunner::~JobRunner() {
    ++m_current;
    m_threads.clear();
}

void JobRunner::cancel() {
    ++m_current;
    setBusy(false);
}

void JobRunner::start(Task task) {
    const std::uint64_t number = ++m_current;
    m_threads.remove_if(hasFinished);
    setBusy(true);
    try {
        // The thread takes the task over, so that what the task holds is freed there and at once.
        auto work = [this, number, task = std::move(task)]() mutable { perform(std::exchange(task, nullptr), number); };
        m_threads.push_back(startThread(std::move(work), std::launch::async));
    } catch (const std::system_error&) {
        post({number, true, [this] { emit failed(outOfMemory({})); }});
    }
}

void JobRunner::perform(const Task& task, std::uint64_t number) {
    const Job job{.isCancelled = [this, number] { return m_current != number; },
                  .onStage =
                      [this, number](std::string_view stage) {
                          post({number, false, [this, text = std::string(stage)] { emit stageChanged(toQt(text)); }});
                      }};
    const auto failure = [this](const Error& error) { return [this, error] { emit failed(error); }; };
    Delivery delivery;
    try {
        delivery = task(job);
    } catch (const Cancelled&) {
        delivery = [] {};
    } catch (const Error& error) {
        delivery = failure(error);
    } catch (const std::bad_alloc&) {
        delivery = failure(outOfMemory({}));
    } catch (const std::exception&) {
        // Its text is not ours, and could quote a value.
        delivery = failure(Error(ErrorKind::Limit, {}, "plandiff met an internal error", "Please report it."));
    }
    post({number, true, std::move(delivery)});
}

void JobRunner::post(Letter letter) {
    const std::lock_guard lock(m_mutex);
    m_letters.push_back(std::move(letter));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void JobRunner::customEvent(QEvent* /*event*/) {
    std::vector<Letter> letters;
    {
        const std::lock_guard lock(m_mutex);
        letters.swap(m_letters);
    }
    for (const Letter& letter : letters) {
        if (letter.job != m_current) {
            continue;
        }
        letter.deliver();
        // The delivery may have started the next job.
        if (letter.isLast && letter.job == m_current) {
            setBusy(false);
        }
    }
}

void JobRunner::setBusy(bool busy) {
    if (std::exchange(m_busy, busy) != busy) {
        emit busyChanged(busy);
    }
}

} // namespace plandiff::ui
