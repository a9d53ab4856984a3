#include "core/units/plan_folder.h"

#include "core/base/text.h"
#include "core/input/look_alikes.h"
#include "core/platform/files.h"
#include "core/text/inflate.h"

#include <fmt/format.h>
#include <fstream>

namespace plandiff {
namespace {

namespace fs = std::filesystem;

std::string headOf(const fs::path& path) {
    constexpr std::size_t headBytes = 4096;
    std::string head(headBytes, '\0');
    head.resize(static_cast<std::size_t>(std::ifstream(path, std::ios::binary).read(head.data(), headBytes).gcount()));
    return head;
}

bool isNamedLikePlan(const fs::path& path) {
    const fs::path name = path.extension() == ".gz" ? path.stem() : path.filename();
    const std::string extension = lowerCased(name.extension().string());
    return isOneOf(extension, {".tfplan", ".plan"}) ||
           (contains(lowerCased(name.stem().string()), "plan") && isOneOf(extension, {"", ".json", ".bin", ".binary"}));
}

/// With UTF-16 made narrow, and no byte order mark.
std::string plainStart(std::string_view bytes) {
    std::string text(bytes.substr(0, 4096));
    std::erase_if(text, [](char c) { return c == '\0' || static_cast<unsigned char>(c) >= 0x80; });
    return std::string(trimmed(text));
}

bool isSurelyPlan(std::string_view head) {
    return isSavedPlan(head) || contains(plainStart(head), "\"format_version\"");
}

bool isBrokenPlan(const Error& error, const fs::path& path, std::string_view bytes) {
    const std::string start = plainStart(bytes);
    const bool holdsChanges = contains(bytes, "\"planned_values\"") || contains(bytes, "\"resource_changes\"");
    switch (error.kind()) {
    case ErrorKind::ProviderSchema:
        return false;
    case ErrorKind::NotAPlan:
        return start.empty() ? isNamedLikePlan(path) || path.extension() == ".json"
                             : holdsChanges && (start.starts_with('{') || isNamedLikePlan(path));
    case ErrorKind::Malformed:
        return isNamedLikePlan(path) || isSavedPlan(bytes) ||
               (start.starts_with('{') && (holdsChanges || isSurelyPlan(bytes)));
    default:
        return true;
    }
}

/// By its time, or by its name if it is from before Terraform 1.5. A stale JSON plan must not stand for a newer one.
bool isShownBeside(const fs::path& saved, const std::vector<fs::path>& siblings, const Job& job) try {
    const std::string time(loadPlan(readSource(saved, job), {.job = job, .readsDirectly = true})->plan().timestamp());
    return std::ranges::any_of(siblings, [&](const fs::path& json) {
        const bool isNamedAlike = json.stem() == saved.filename() || json.stem() == saved.stem();
        return (isNamedAlike || siblings.size() == 1) &&
               (time.empty() ? isNamedAlike : contains(readSource(json, job).bytes->view(), concat("\"", time, "\"")));
    });
} catch (const Error&) {
    return false;
}

} // namespace

bool isEntered(const fs::path& folder) {
    return !folder.filename().string().starts_with('.') && !platform::isLink(folder);
}

PlanFolder listPlanFolder(const fs::path& folder, const Job& job) try {
    job.begin("Looking for plans");
    PlanFolder found;
    std::vector<fs::path> saved;
    std::map<fs::path, std::vector<fs::path>> jsonByFolder;
    std::size_t plans = 0;
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        job.throwIfCancelled();
        const fs::path& path = entry->path();
        if (entry->is_directory()) {
            if (!isEntered(path)) {
                entry.disable_recursion_pending();
            }
            continue;
        }
        // Opening a pipe would wait for ever. A dangling link is an error only if it is named like a plan.
        const std::string head = entry->is_regular_file() ? headOf(path) : "";
        const bool isSure = isSurelyPlan(head);
        const bool mayBe = isSure || isGzip(head) || plainStart(head).starts_with('{') || isNamedLikePlan(path) ||
                           path.extension() == ".json";
        (mayBe && !entry->is_other() ? found.candidates : found.others)
            .insert(path.lexically_relative(folder).generic_string());
        if (isSure) {
            (isSavedPlan(head) ? saved : jsonByFolder[path.parent_path()]).push_back(path);
            ++plans;
        }
        if (plans - std::min(saved.size(), jsonByFolder.size()) > mostUnits) {
            throw Error(ErrorKind::Limit, folder.string(), fmt::format("holds more than {} plans", grouped(mostUnits)),
                        "Compare the folders inside it one by one.");
        }
    }
    for (const fs::path& path : saved) {
        if (const auto siblings = jsonByFolder.find(path.parent_path());
            siblings != jsonByFolder.end() && isShownBeside(path, siblings->second, job)) {
            found.candidates.erase(path.lexically_relative(folder).generic_string());
        }
    }
    return found;
} catch (const fs::filesystem_error& error) {
    throw Error(ErrorKind::Unreadable, folder.string(),
                fmt::format("cannot be listed whole ({})", error.code().message()),
                "Check the permissions of the folders in it.");
}

FolderFile loadFolderFile(const fs::path& path, const PlanLoader& load, bool mustBePlan, const Job& job) {
    Source source;
    try {
        if (std::error_code ignored; fs::is_other(path, ignored)) {
            throw Error(ErrorKind::Unreadable, path.string(), "is not a file", "Write the plan there.");
        }
        source = readSource(platform::pathFrom(path.generic_string()), job); // so that a report is the same on Windows
        return {.plan = load(source, job), .bytes = source.bytes->size()};
    } catch (const Error& error) {
        return mustBePlan || !source.bytes || isBrokenPlan(error, path, source.bytes->view())
                   ? FolderFile{.error = error}
                   : FolderFile();
    }
}

Error holdsNoPlan(const fs::path& folder) {
    return {
        ErrorKind::NotAPlan, folder.string(), "holds no plan",
        "Dot-folders, such as .terragrunt-cache, are not entered: write the plans with Terragrunt's --json-out-dir."};
}

} // namespace plandiff
