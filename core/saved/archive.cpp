#include "core/saved/archive.h"

#include "core/base/text.h"
#include "core/input/zip.h"

#include <algorithm>

namespace plandiff {

ArchiveMembers readArchive(const Source& source, const Job& job) {
    const Zip zip(source, "saved plan");
    ArchiveMembers members;
    for (std::size_t i = 0; i < zip.members().size(); ++i) {
        job.throwIfCancelled();
        const std::string& name = zip.members()[i].name;
        if (name.starts_with('/') || contains(name, "\\") || std::ranges::count(split(name, '/'), "..") > 0) {
            throw zip.damaged("a file in it has a name that no tool writes");
        }
        if (!members.emplace(name, zip.read(i).view()).second) {
            throw zip.damaged("it has two files of one name");
        }
    }
    return members;
}

} // namespace plandiff
