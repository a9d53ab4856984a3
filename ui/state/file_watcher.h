// Notices when a file is rewritten, replaced or removed, once it has stopped changing.
#pragma once

#include "core/platform/files.h"

#include <QTimer>

#include <filesystem>
#include <vector>

namespace plandiff::ui {

using platform::FileStamp;
using platform::stampOf;

struct StampedFile {
    std::filesystem::path path;
    FileStamp stamp; ///< from just before it was read
};

/// Polls, because QFileSystemWatcher loses a replaced file, and sees neither a retargeted link, a network
/// folder nor a name that is not UTF-8.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    explicit FileWatcher(QObject* parent = nullptr);

    void watch(const std::vector<StampedFile>& files);

signals:
    void changed(const std::filesystem::path& path);

private:
    struct Watched {
        StampedFile reported;
        FileStamp lastSeen;
    };

    void poll();

    std::vector<Watched> m_files;
    QTimer m_timer;
};

} // namespace plandiff::ui
