#include "core/input/source.h"

#include "core/base/text.h"

#include <algorithm>
#include <system_error>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t chunkSize = std::size_t{1} << 16U; // what a Linux pipe holds

Error unreadable(const std::string& name, const std::error_code& code) {
    return {ErrorKind::Unreadable, name, fmt::format("cannot be read ({})", code.message()),
            code == std::errc::no_such_file_or_directory ? "Check the path." : "Check the path and its permissions."};
}

} // namespace

Error tooLarge(const std::string& name) {
    return {ErrorKind::Limit, name, "is too large: the limit is 1 GiB after unpacking",
            "Split the configuration, or plan a part of it with -target."};
}

Source readSource(const std::filesystem::path& path, const Job& job, Reading reading) try {
    constexpr int mostTries = 3;
    constexpr std::size_t leastMapped = std::size_t{1} << 20U; // less is copied in no time
    const std::string name = path.string();
    for (int tries = 0; tries < mostTries; ++tries) {
        job.begin("Reading");
        platform::InputFile file(path);
        if (file.isFolder()) {
            throw Error(ErrorKind::Unreadable, name, "is a folder, not a file",
                        "Give a plan from inside it, or give diff a folder on both sides. `terraform plan -out=tfplan` "
                        "makes a plan.");
        }
        if (file.size() > mostInputBytes) {
            throw tooLarge(name);
        }
        if (auto mapped = reading == Reading::MapIfLarge && file.size() >= leastMapped ? file.map() : nullptr) {
            return {name, path, std::move(mapped), nullptr, std::make_shared<platform::InputFile>(std::move(file))};
        }
        auto bytes = std::make_shared<Bytes>(file.read(mostInputBytes, job));
        if (bytes->size() > mostInputBytes) {
            throw tooLarge(name);
        }
        // Half of one version and half of another can still be a valid plan.
        if (!file.hasChanged()) {
            return {name, file.size() ? path : std::filesystem::path(), std::move(bytes)};
        }
    }
    throw Error(ErrorKind::Unreadable, name, "keeps changing while it is read", "Let it finish being written.");
} catch (const std::system_error& error) {
    throw unreadable(path.string(), error.code());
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
        throw stream.bad() ? unreadable(name, std::make_error_code(std::errc::io_error)) : tooLarge(name);
    }
    return {std::move(name), {}, std::move(bytes)};
}

void throwIfChanged(const Source& source) {
    if (source.mappedFile && source.mappedFile->hasChanged()) {
        throw Error(ErrorKind::Unreadable, source.name, "changed while it was read", "Let it finish being written.");
    }
}

Source sourceFromBytes(std::string name, std::string_view bytes) {
    if (bytes.size() > mostInputBytes) {
        throw tooLarge(name);
    }
    return {std::move(name), {}, std::make_shared<Bytes>(bytes)};
}

} // namespace plandiff
