#include "core/platform/files.h"

#include "core/platform/native.h"

#include <uv.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace plandiff::platform {

namespace {

/// `ask` is one of libuv's stat calls. All zeros if it fails.
template <typename Ask, typename File>
uv_stat_t statusOf(Ask ask, File file) {
    uv_fs_t request{};
    const uv_stat_t status = ask(nullptr, &request, file, nullptr) == 0 ? request.statbuf : uv_stat_t{};
    uv_fs_req_cleanup(&request);
    return status;
}

FileStamp stampFrom(const uv_stat_t& status) {
    return {status.st_ino, status.st_size, (status.st_mtim.tv_sec * 1'000'000'000LL) + status.st_mtim.tv_nsec};
}

} // namespace

InputFile::InputFile(const std::filesystem::path& path)
    : m_isFolder((statusOf(uv_fs_stat, path.string().c_str()).st_mode & S_IFMT) == S_IFDIR) {
    if (m_isFolder) {
        return;
    }
    if (m_file = native::open(path, native::Access::Read); !m_file) {
        throw std::system_error(errno, std::generic_category());
    }
    // Windows calls a pipe a regular file too.
    if (const uv_stat_t status = statusOf(uv_fs_fstat, m_file.number());
        (status.st_mode & S_IFMT) == S_IFREG && uv_guess_handle(m_file.number()) == UV_FILE) {
        m_size = status.st_size;
        m_opened = stampFrom(status);
    }
}

bool InputFile::hasChanged() const {
    return m_size && stampFrom(statusOf(uv_fs_fstat, m_file.number())) != m_opened;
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
        if (!native::waitForInput(m_file.number(), pollMilliseconds)) {
            continue;
        }
        const std::size_t wanted = std::clamp(expected - std::min(expected, bytes.size()), leastPerRead, mostPerRead);
        const std::ptrdiff_t count = native::read(m_file.number(), bytes.prepare(wanted), wanted);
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
    return stampFrom(statusOf(uv_fs_stat, path.string().c_str()));
}

bool isLink(const std::filesystem::path& path) {
    return (statusOf(uv_fs_lstat, path.string().c_str()).st_mode & S_IFMT) == S_IFLNK;
}

bool isNullDevice(const std::filesystem::path& path) {
    return path == "/dev/null";
}

bool namesDescriptor(const std::filesystem::path& path) {
    const std::string name = path.generic_string();
    return name == "/dev/stdout" || name == "/dev/stderr" || name.starts_with("/dev/fd/") ||
           (name.starts_with("/proc/") && path.parent_path().filename() == "fd");
}

bool namesStandardOutput(const std::filesystem::path& path) {
    return path == "/dev/stdout" || (namesDescriptor(path) && path.filename() == "1");
}

bool meansTheSameToOthers(const std::filesystem::path& path) {
    return !path.generic_string().starts_with("/dev/") && !path.generic_string().starts_with("/proc/");
}

} // namespace plandiff::platform
