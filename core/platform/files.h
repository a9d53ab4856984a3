// Reading files and pipes, and telling whether a file has changed.
#pragma once

#include "core/base/bytes.h"
#include "core/base/descriptor.h"
#include "core/base/job.h"

#include <cstdint>
#include <filesystem>
#include <optional>

namespace plandiff::platform {

/// Before GCC 12.3, a path for Windows takes a plain string as Latin-1, and yet gives UTF-8 back.
inline std::filesystem::path pathFrom(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

/// All zeros for a file that is missing.
struct FileStamp {
    std::uint64_t inode = 0;
    std::uint64_t size = 0;
    std::int64_t written = 0; ///< in nanoseconds

    bool operator==(const FileStamp&) const = default;
};

/// Every failure is a std::system_error.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path);

    bool isFolder() const { return m_isFolder; }
    /// Nothing for a pipe or a device.
    std::optional<std::size_t> size() const { return m_size; }
    /// Whether a regular file has been written to since it was opened.
    bool hasChanged() const;
    /// To the end, or until more than `mostBytes` have come. Waiting for a pipe's writer can be cancelled.
    Bytes read(std::size_t mostBytes, const Job& job) const;
    /// A regular file where it lies, with no copy; null where the system cannot do that. What is written to the file
    /// shows through, so ask `hasChanged` before trusting what was made from it. Reading a part that has been cut off
    /// meanwhile ends the process, as `endOnLostMapping` says.
    std::shared_ptr<const Bytes> map() const;

private:
    Descriptor m_file;
    bool m_isFolder = false;
    std::optional<std::size_t> m_size;
    FileStamp m_opened;
};

/// `message` goes to standard error.
void endOnLostMapping(const char* message, int status);

FileStamp stampOf(const std::filesystem::path& path);

/// A junction counts, which std::filesystem does not know.
bool isLink(const std::filesystem::path& path);
bool isNullDevice(const std::filesystem::path& path);
/// As /dev/stdout and /dev/fd/3 do.
bool namesDescriptor(const std::filesystem::path& path);
bool namesStandardOutput(const std::filesystem::path& path);
/// False for a name such as /dev/stdin, which means another file in another process.
bool meansTheSameToOthers(const std::filesystem::path& path);

} // namespace plandiff::platform
