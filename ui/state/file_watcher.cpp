#include "ui/state/file_watcher.h"

#include <utility>

namespace plandiff::ui {

FileWatcher::FileWatcher(QObject* parent) : QObject(parent) {
    m_timer.setInterval(std::chrono::milliseconds(300));
    connect(&m_timer, &QTimer::timeout, this, &FileWatcher::poll);
}

void FileWatcher::watch(const std::vector<StampedFile>& files) {
    m_files.clear();
    for (const StampedFile& file : files) {
        m_files.push_back({file, file.stamp});
    }
    if (m_files.empty()) {
        m_timer.stop();
    } else {
        m_timer.start();
    }
}

void FileWatcher::poll() {
    std::vector<std::filesystem::path> settled;
    for (Watched& file : m_files) {
        const FileStamp now = stampOf(file.reported.path);
        if (std::exchange(file.lastSeen, now) == now && std::exchange(file.reported.stamp, now) != now) {
            settled.push_back(file.reported.path);
        }
    }
    for (const std::filesystem::path& path : settled) {
        emit changed(path);
    }
}

} // namespace plandiff::ui
