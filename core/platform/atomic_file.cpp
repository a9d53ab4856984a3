#include "core/base/atomic_file.h"

#include "core/base/descriptor.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/platform/files.h"
#include "core/platform/native.h"

#include <random>
#include <system_error>

#include <fmt/format.h>

namespace plandiff {
namespace {

namespace fs = std::filesystem;
namespace native = platform::native;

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

void replaceFile(const fs::path& target, std::string_view content, fs::file_status existing) {
    const fs::path resolved = followLinks(target);
    if (platform::isLink(resolved)) {
        throw cannotWrite(target, ELOOP);
    }
    const fs::path draft = resolved.parent_path() / fmt::format(".plandiff-{}", std::random_device()());
    Descriptor file = native::open(draft, native::Access::CreateNew);
    if (!file) {
        throw cannotWrite(target, errno);
    }
    std::error_code ignored;
    if (fs::exists(existing)) {
        fs::permissions(draft, existing.permissions() & fs::perms::all, ignored);
    }
    std::error_code failed;
    if (file.writeAll(content) && native::fsync(file.number()) == 0 && file.close()) {
        fs::rename(draft, resolved, failed);
    } else {
        failed.assign(errno, std::generic_category());
    }
    if (failed) {
        file.close();
        fs::remove(draft, ignored);
        throw cannotWrite(target, failed.default_error_condition().value());
    }
}

} // namespace

void writeFileAtomically(const fs::path& target, std::string_view content, const std::vector<fs::path>& inputs) {
    std::error_code ignored;
    const fs::file_status existing = fs::status(target, ignored);
    if (!fs::exists(existing)) {
        replaceFile(target, content, existing);
        return;
    }
    if (fs::is_regular_file(existing)) {
        for (const fs::path& input : inputs) {
            if (fs::equivalent(target, input, ignored)) {
                throw Error(ErrorKind::Unwritable, target.string(), "is one of the inputs, and was left as it is",
                            "Write to another file.");
            }
        }
    }
    if (fs::is_regular_file(existing) && !platform::namesDescriptor(followLinks(target))) {
        if (!native::isWritable(target)) {
            throw cannotWrite(target, errno);
        }
        replaceFile(target, content, existing);
        return;
    }
    // A pipe, a device, or a log that is open already cannot be replaced, only written to.
    const Descriptor stream = native::open(target, native::Access::Append);
    if (!stream || !stream.writeAll(content)) {
        throw cannotWrite(target, errno);
    }
}

} // namespace plandiff
