// Notices when a file is rewritten, replaced or removed, once it has stopped changing.
#pragma once

#include <QTimer>

#include <cstdint>
#include <filesystem>
#include <vector>

namespace plandiff::ui {

/// All zeros for a file that is missing.
struct FileStamp {
    std::uint64_t inode = 0;
    std::int64_t size = 0;
    std::filesystem::file_time_type written;
    bool operator==(const FileStamp&) const = default;
};

FileStamp stampOf(const std::filesystem::path& path);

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
