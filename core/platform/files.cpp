#include "core/platform/files.h"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace plandiff::platform {

namespace {

std::int64_t writtenAt(const struct stat& status) {
#ifdef __APPLE__
    const timespec& time = status.st_mtimespec;
#else
    const timespec& time = status.st_mtim;
#endif
    return (time.tv_sec * 1'000'000'000LL) + time.tv_nsec;
}

} // namespace

InputFile::InputFile(const std::filesystem::path& path)
    : m_file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    struct stat status{};
    if (!m_file || ::fstat(m_file.number(), &status) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    m_isFolder = S_ISDIR(status.st_mode);
    if (S_ISREG(status.st_mode)) {
        m_size = static_cast<std::size_t>(status.st_size);
        m_written = writtenAt(status);
    }
}

bool InputFile::hasChanged() const {
    struct stat status{};
    return m_size && ::fstat(m_file.number(), &status) == 0 &&
           (m_size != static_cast<std::size_t>(status.st_size) || m_written != writtenAt(status));
}

Bytes InputFile::read(std::size_t mostBytes, const Job& job) const {
    constexpr std::size_t leastPerRead = std::size_t{1} << 16U; // what a Linux pipe holds
    // Each keeps a cancelled read under the 100 ms that a person notices.
    constexpr std::size_t mostPerRead = std::size_t{32} << 20U;
    constexpr int pollMilliseconds = 50;

    const std::size_t expected = m_size.value_or(0);
    Bytes bytes;
    bytes.reserve(expected + leastPerRead);
    while (bytes.size() <= mostBytes) {
        job.throwIfCancelled();
        if (pollfd waiting{m_file.number(), POLLIN, 0}; ::poll(&waiting, 1, pollMilliseconds) == 0) {
            continue;
        }
        const std::size_t wanted = std::clamp(expected - std::min(expected, bytes.size()), leastPerRead, mostPerRead);
        const ssize_t count = ::read(m_file.number(), bytes.prepare(wanted), wanted);
        if (count == 0) {
            break;
        }
        if (count > 0) {
            bytes.commit(static_cast<std::size_t>(count));
        } else if (errno != EINTR && errno != EAGAIN) {
            throw std::system_error(errno, std::generic_category());
        }
    }
    return bytes;
}

FileStamp stampOf(const std::filesystem::path& path) {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) {
        return {};
    }
    std::error_code ignored;
    return {status.st_ino, status.st_size, std::filesystem::last_write_time(path, ignored)};
}

bool isNullDevice(const std::filesystem::path& path) {
    return path == "/dev/null";
}

bool namesDescriptor(const std::filesystem::path& path) {
    const std::string& name = path.native();
    return name == "/dev/stdout" || name == "/dev/stderr" || name.starts_with("/dev/fd/") ||
           (name.starts_with("/proc/") && path.parent_path().filename() == "fd");
}

bool namesStandardOutput(const std::filesystem::path& path) {
    return path == "/dev/stdout" || (namesDescriptor(path) && path.filename() == "1");
}

bool meansTheSameToOthers(const std::filesystem::path& path) {
    return !path.native().starts_with("/dev/") && !path.native().starts_with("/proc/");
}

} // namespace plandiff::platform
