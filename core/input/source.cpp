#include "core/input/source.h"

#include "core/base/descriptor.h"
#include "core/base/text.h"

#include <algorithm>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

namespace plandiff {
namespace {

constexpr std::size_t chunkSize = std::size_t{1} << 16U;

Error unreadable(const std::string& name, int code) {
    return {ErrorKind::Unreadable, name, concat("cannot be read (", std::generic_category().message(code), ")"),
            code == ENOENT ? "Check the path." : "Check the path and its permissions."};
}

Bytes readAll(const Descriptor& file, std::size_t expectedSize, const std::string& name, const Job& job) {
    constexpr std::size_t mostPerRead = std::size_t{32} << 20U; // so that cancelling is quick
    constexpr int pollMilliseconds = 50;
    Bytes bytes;
    bytes.reserve(expectedSize + chunkSize);
    while (bytes.size() <= mostInputBytes) {
        job.throwIfCancelled();
        if (pollfd waiting{file.number(), POLLIN, 0}; ::poll(&waiting, 1, pollMilliseconds) == 0) {
            continue;
        }
        const std::size_t wanted =
            std::clamp(expectedSize - std::min(expectedSize, bytes.size()), chunkSize, mostPerRead);
        const ssize_t count = ::read(file.number(), bytes.prepare(wanted), wanted);
        if (count == 0) {
            return bytes;
        }
        if (count > 0) {
            bytes.commit(static_cast<std::size_t>(count));
        } else if (errno != EINTR && errno != EAGAIN) {
            throw unreadable(name, errno);
        }
    }
    throw tooLarge(name);
}

} // namespace

Error tooLarge(const std::string& name) {
    return {ErrorKind::Limit, name, "is too large: the limit is 1 GiB after unpacking",
            "Split the configuration, or plan a part of it with -target."};
}

Source readSource(const std::filesystem::path& path, const Job& job) try {
    const std::string name = path.string();
    job.begin("Reading");
    // Non-blocking, so that waiting for a pipe's writer can be cancelled.
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status{};
    if (!file || ::fstat(file.number(), &status) != 0) {
        throw unreadable(name, errno);
    }
    if (S_ISDIR(status.st_mode)) {
        throw Error(ErrorKind::Unreadable, name, "is a folder, not a file",
                    "Make a plan in it with `terraform plan -out=tfplan`, and open that file.");
    }
    const bool regular = S_ISREG(status.st_mode);
    const std::size_t size = regular ? static_cast<std::size_t>(status.st_size) : 0;
    if (size > mostInputBytes) {
        throw tooLarge(name);
    }
    return {name, regular ? path : std::filesystem::path(), std::make_shared<Bytes>(readAll(file, size, name, job))};
} catch (const std::bad_alloc&) {
    throw outOfMemory(path.string());
}

Source readSource(std::string name, std::istream& stream) {
    auto bytes = std::make_shared<Bytes>();
    try {
        while (stream && bytes->size() <= mostInputBytes) {
            stream.read(bytes->prepare(chunkSize), chunkSize);
            bytes->commit(static_cast<std::size_t>(stream.gcount()));
        }
    } catch (const std::bad_alloc&) {
        throw outOfMemory(name);
    }
    if (stream.bad() || bytes->size() > mostInputBytes) {
        throw stream.bad() ? unreadable(name, EIO) : tooLarge(name);
    }
    return {std::move(name), {}, std::move(bytes)};
}

Source sourceFromBytes(std::string name, std::string_view bytes) {
    if (bytes.size() > mostInputBytes) {
        throw tooLarge(name);
    }
    return {std::move(name), {}, std::make_shared<Bytes>(bytes)};
}

} // namespace plandiff
