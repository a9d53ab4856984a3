#include "core/base/atomic_file.h"

#include "core/base/descriptor.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/platform/files.h"

#include <random>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

namespace plandiff {
namespace {

namespace fs = std::filesystem;

Error cannotWrite(const fs::path& target, int code) {
    return {ErrorKind::Unwritable, target.string(),
            fmt::format("cannot be written ({})", std::generic_category().message(code)),
            "Choose a folder that exists, is writable and has room."};
}

/// Where a chain of links ends, whether or not a file is there. It stops at the name of an open descriptor.
fs::path followLinks(fs::path path) {
    constexpr int mostLinks = 40; // as for Linux
    std::error_code failed;
    for (int links = 0; links < mostLinks && !platform::namesDescriptor(path) && fs::is_symlink(path, failed);
         ++links) {
        path = path.parent_path() / fs::read_symlink(path, failed);
    }
    return path;
}

void replaceFile(const fs::path& target, std::string_view content, const struct stat* existing) {
    const fs::path resolved = followLinks(target);
    if (std::error_code ignored; fs::is_symlink(resolved, ignored)) {
        throw cannotWrite(target, ELOOP);
    }
    const fs::path draft = resolved.parent_path() / fmt::format(".plandiff-{}", std::random_device()());
    Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file) {
        throw cannotWrite(target, errno);
    }
    if (existing != nullptr) {
        ::fchmod(file.number(), existing->st_mode & 0777U);
    }
    if (!file.writeAll(content) || ::fsync(file.number()) != 0 || !file.close() ||
        ::rename(draft.c_str(), resolved.c_str()) != 0) {
        const int code = errno;
        ::unlink(draft.c_str());
        throw cannotWrite(target, code);
    }
}

} // namespace

void writeFileAtomically(const fs::path& target, std::string_view content, const std::vector<fs::path>& inputs) {
    struct stat existing{};
    if (::stat(target.c_str(), &existing) != 0) {
        replaceFile(target, content, nullptr);
        return;
    }
    if (S_ISREG(existing.st_mode)) {
        for (const fs::path& input : inputs) {
            if (std::error_code ignored; fs::equivalent(target, input, ignored)) {
                throw Error(ErrorKind::Unwritable, target.string(), "is one of the inputs, and was left as it is",
                            "Write to another file.");
            }
        }
    }
    if (S_ISREG(existing.st_mode) && !platform::namesDescriptor(followLinks(target))) {
        if (::access(target.c_str(), W_OK) != 0) {
            throw cannotWrite(target, errno);
        }
        replaceFile(target, content, &existing);
        return;
    }
    // A pipe, a device, or a log that is open already cannot be replaced, only written to.
    const Descriptor stream(::open(target.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!stream || !stream.writeAll(content)) {
        throw cannotWrite(target, errno);
    }
}

} // namespace plandiff
