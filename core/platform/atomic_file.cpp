#include "core/base/atomic_file.h"

#include "core/base/descriptor.h"
#include "core/base/error.h"
#include "core/base/text.h"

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

void replaceFile(const fs::path& target, std::string_view content, const struct stat* existing) {
    // Through a symbolic link, replace the file and keep the link.
    std::error_code ignored;
    const fs::path resolved = existing != nullptr ? fs::canonical(target, ignored) : target;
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
    } else if (S_ISREG(existing.st_mode)) {
        for (const fs::path& input : inputs) {
            if (std::error_code ignored; fs::equivalent(target, input, ignored)) {
                throw Error(ErrorKind::Unwritable, target.string(), "is one of the inputs, and was left as it is",
                            "Write to another file.");
            }
        }
        if (::access(target.c_str(), W_OK) != 0) {
            throw cannotWrite(target, errno);
        }
        replaceFile(target, content, &existing);
    } else {
        // A pipe or device cannot be replaced, only written to.
        const Descriptor stream(::open(target.c_str(), O_WRONLY | O_CLOEXEC));
        if (!stream || !stream.writeAll(content)) {
            throw cannotWrite(target, errno);
        }
    }
}

} // namespace plandiff
