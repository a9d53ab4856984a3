#include "ui/support/release.h"

#include "core/base/parallel.h"

#include <list>
#include <system_error>
#include <thread>

namespace plandiff::ui {
namespace {

// Statics are initialized on the main thread, which is the GUI thread.
const std::thread::id guiThread = std::this_thread::get_id();

} // namespace

bool hasFinished(const std::future<void>& thread) {
    return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void releaseOffGuiThread(const std::function<void()>& release) {
    if (std::this_thread::get_id() != guiThread) {
        release();
        return;
    }
    static std::list<std::future<void>> threads; // joined at exit
    threads.remove_if(hasFinished);
    try {
        threads.push_back(startThread(release, std::launch::async));
    } catch (const std::system_error&) {
        release();
    }
}

} // namespace plandiff::ui
