#include "core/units/plan_folder.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/input/gzip.h"
#include "core/input/look_alikes.h"
#include "core/units/file_kind.h"
#include "core/units/plan_twins.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

/// What is left to the zips inside a zip, which share its limits.
struct ZipRoom {
    std::shared_ptr<std::atomic<std::int64_t>> bytes; ///< null outside any zip
    int depth = 0;
};

PlanFolder sortOut(const FolderFiles& files, const ZipRoom& room, const Job& job);

PlanFolder listZip(const Source& source, ZipRoom room, const Job& job) {
    constexpr int mostDepth = 3; // GitHub zips an artifact that was zipped already
    const auto zip = std::make_shared<const Zip>(source, "zip");
    if (!room.bytes) {
        room.bytes = std::make_shared<std::atomic<std::int64_t>>(Zip::roomFor(source.bytes->size()));
    }
    for (const Zip::Member& member : zip->members()) {
        *room.bytes -= static_cast<std::int64_t>(member.size);
    }
    if (*room.bytes < 0 || ++room.depth > mostDepth) {
        throw zip->tooMuch();
    }
    PlanFolder found = sortOut(filesInZip(zip, source.name), room, job);
    found.name = source.name;
    return found;
}

struct SortedFile {
    const std::string& name;
    const FolderFile& file;
    FileKind kind = FileKind::Other;
    PlanFolder inside; ///< of an archive
};

void lookAt(SortedFile& one, const ZipRoom& room, const Job& job) try {
    one.kind = kindOf(one.name, one.file, job);
    if (one.kind == FileKind::Archive) {
        one.inside = listZip(withoutGzip(one.file.read(job), job), room, job);
        // A function's code is zipped too, and may well hold an empty JSON file.
        const bool holdsPlans = std::ranges::any_of(one.inside.units, [&](const auto& unit) {
            return isNamedLikePlan(unit.first) || kindOf(unit.first, unit.second, job) != FileKind::Empty;
        });
        one.kind = holdsPlans ? FileKind::Archive : FileKind::Other;
    }
} catch (const Error& error) {
    one.kind = FileKind::Archive;
    one.inside.units[""] = {[] { return std::string(); }, [error](const Job&) -> Source { throw Error(error); }};
}

FolderFile withSavedPlan(const FolderFile& json, const FolderFile& saved) {
    return {json.head, [json, saved](const Job& job) {
                Source source = json.read(job);
                source.shownFrom = std::make_shared<const Source>(withoutGzip(saved.read(job), job));
                return source;
            }};
}

void addArchive(const SortedFile& zip, PlanFolder& found) {
    for (const auto& [name, file] : zip.inside.units) {
        found.units[zip.inside.units.size() == 1 ? zip.name : concat(zip.name, "/", name)] = file;
    }
    for (const auto& [name, file] : zip.inside.others) {
        found.others[concat(zip.name, "/", name)] = file;
    }
}

/// `siblings` lie in one folder.
void addSiblings(const std::vector<const SortedFile*>& siblings, const FolderFiles& files, PlanFolder& found,
                 const Job& job) {
    std::map<FileKind, std::vector<std::string>> names;
    std::vector<std::string> plans;
    for (const SortedFile* one : siblings) {
        names[one->kind].push_back(one->name);
        if (one->kind == FileKind::JsonPlan || one->kind == FileKind::SavedPlan || one->kind == FileKind::Archive) {
            plans.push_back(one->name);
        }
    }
    for (const SortedFile* one : siblings) {
        if (one->kind == FileKind::Archive) {
            addArchive(*one, found);
        } else if (one->kind == FileKind::Other && (!isNamedLikePlan(one->name) || comesWithAPlan(one->name, plans))) {
            found.others[one->name] = one->file;
        } else {
            found.units[one->name] = one->file;
        }
    }
    for (const auto& [json, saved] : findTwins(files, names[FileKind::JsonPlan], names[FileKind::SavedPlan], job)) {
        found.units[json] = withSavedPlan(files.at(json), files.at(saved));
        found.units.erase(saved);
    }
}

PlanFolder sortOut(const FolderFiles& files, const ZipRoom& room, const Job& job) {
    std::vector<SortedFile> sorted;
    sorted.reserve(files.size());
    std::map<std::string_view, std::vector<const SortedFile*>> byFolder;
    for (const auto& [name, file] : files) {
        sorted.push_back({name, file});
        byFolder[std::string_view(name).substr(0, name.rfind('/') + 1)].push_back(&sorted.back());
    }
    forEachInParallel(sorted.size(), [&](std::size_t i) {
        job.throwIfCancelled();
        lookAt(sorted[i], room, job);
    });
    PlanFolder found;
    for (const auto& [folder, siblings] : byFolder) {
        addSiblings(siblings, files, found, job);
    }
    return found;
}

bool isArchive(const std::filesystem::path& path) {
    const FolderFile file = fileAt(path);
    return isZip(file.head()) && kindOf("", file, {}) == FileKind::Archive;
}

} // namespace

PlanFolder listPlanFolder(const std::filesystem::path& path, const Job& job) {
    job.begin("Looking for plans");
    const Job quiet{job.isCancelled};
    PlanFolder found;
    if (isArchive(path)) {
        found = listZip(fileAt(path).read(quiet), {}, quiet);
    } else {
        std::set<std::string> folders;
        found = sortOut(filesInFolder(path, folders, quiet), {}, quiet);
        found.folders = std::move(folders);
    }
    found.name = path.string();
    if (found.units.size() > mostUnits) {
        throw Error(ErrorKind::Limit, found.name, fmt::format("holds more than {} plans", grouped(mostUnits)),
                    "Compare the folders inside it one by one.");
    }
    return found;
}

Source planIn(const Source& source, const Job& job) {
    if (!isZip(source.bytes->view()) || isSavedPlan(source)) {
        return source;
    }
    const PlanFolder inside = listZip(source, {}, job);
    if (inside.units.size() > 1) {
        throw Error(ErrorKind::NotAPlan, source.name,
                    fmt::format("holds {} plans, not one", grouped(inside.units.size())),
                    "Unpack the plan that you want. Only diff, approve and verify take several, and diff needs a "
                    "folder or a zip on both sides.");
    }
    if (inside.units.empty()) {
        throw Error(ErrorKind::NotAPlan, source.name, "is a zip archive but not a saved plan, and holds no plan",
                    std::string(howToMakeAPlan));
    }
    return inside.units.begin()->second.read(job);
}

bool isFolderOfPlans(const std::filesystem::path& path) try {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored) ||
           (isArchive(path) && listZip(fileAt(path).read({}), {}, {}).units.size() > 1);
} catch (const Error&) {
    return false; // opening it as a plan says what is wrong
}

bool areFoldersOfPlans(const PerSide<std::filesystem::path>& paths) {
    const auto isNeither = [&](Side side) {
        std::error_code ignored;
        return !std::filesystem::is_directory(paths[side], ignored) && !isArchive(paths[side]);
    };
    return !onEitherSide(isNeither) && onEitherSide([&](Side side) { return isFolderOfPlans(paths[side]); });
}

Error holdsNoPlan(const std::string& folder) {
    return {ErrorKind::NotAPlan, folder, "holds no plan",
            "The folders .terragrunt-cache and .terraform are not entered: write the plans elsewhere, as Terragrunt's "
            "--json-out-dir does."};
}

} // namespace plandiff
