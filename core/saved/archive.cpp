#include "core/saved/archive.h"

#include "core/base/text.h"

#include <algorithm>
#include <zip.h>

namespace plandiff {
namespace {

constexpr zip_int64_t mostMembers = 100'000;
// Plans pack by about twenty, and deflate reaches a thousand.
constexpr std::size_t mostGrowth = 300;
constexpr std::size_t harmlessBytes = std::size_t{32} << 20U;

bool leadsOutside(std::string_view name) {
    return name.starts_with('/') || contains(name, "\\") || std::ranges::count(split(name, '/'), "..") > 0;
}

} // namespace

Error damagedPlan(const std::string& file, std::string_view cause) {
    return {ErrorKind::Malformed, file, concat("is a damaged saved plan: ", cause),
            "Copy or download it again, or plan again."};
}

ArchiveMembers readArchive(const Source& source, const Job& job) {
    zip_source_t* bytes = zip_source_buffer_create(source.bytes->data(), source.bytes->size(), 0, nullptr);
    const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(zip_open_from_source(bytes, ZIP_RDONLY, nullptr),
                                                                 zip_discard);
    if (!archive) {
        zip_source_free(bytes);
        throw damagedPlan(source.name, "its zip is cut short or corrupt");
    }
    const zip_int64_t count = zip_get_num_entries(archive.get(), 0);
    std::size_t room = std::min(mostInputBytes, harmlessBytes + (mostGrowth * source.bytes->size()));
    std::vector<zip_stat_t> entries(static_cast<std::size_t>(std::min(count, mostMembers)));
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (zip_stat_index(archive.get(), i, ZIP_FL_ENC_RAW, &entries[i]) != 0 || leadsOutside(entries[i].name)) {
            throw damagedPlan(source.name, "a member of its zip has a name that no tool writes");
        }
        if (entries[i].size > room || count > mostMembers) {
            throw Error(ErrorKind::Limit, source.name, "unpacks to far more than a saved plan does",
                        "If it is one, open the output of `show -json` instead.");
        }
        room -= entries[i].size;
    }
    ArchiveMembers members;
    for (const zip_stat_t& entry : entries) {
        job.throwIfCancelled();
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive.get(), entry.index, 0),
                                                                      zip_fclose);
        // The checksum is tested only on reading past the end.
        std::string content(entry.size, '\0');
        char extra = 0;
        if (!file || zip_fread(file.get(), content.data(), content.size()) != static_cast<zip_int64_t>(entry.size) ||
            zip_fread(file.get(), &extra, 1) != 0) {
            throw damagedPlan(source.name, "a member of its zip is corrupt");
        }
        if (!members.emplace(entry.name, std::move(content)).second) {
            throw damagedPlan(source.name, "its zip has two members of one name");
        }
    }
    return members;
}

} // namespace plandiff
