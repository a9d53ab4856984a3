#include "core/units/folder_files.h"

#include "core/base/text.h"
#include "core/platform/files.h"

#include <algorithm>
#include <fmt/format.h>
#include <fstream>
#include <utility>

namespace plandiff {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t headBytes = 4096;

/// These hold copies of modules and old plans. macOS adds the last to a zip, with a twin of each file.
bool isCache(std::string_view folderName) {
    return isOneOf(folderName, {".git", ".terraform", ".terragrunt-cache", "__MACOSX"});
}

bool leadsToAFolderAboveItself(const fs::path& link) {
    std::error_code ignored;
    for (fs::path above = fs::canonical(link.parent_path());; above = above.parent_path()) {
        if (fs::equivalent(link, above, ignored)) {
            return true;
        }
        if (!above.has_relative_path()) {
            return false;
        }
    }
}

class FolderWalker {
public:
    FolderWalker(const fs::path& root, std::set<std::string>& entered, const Job& job)
        : m_root(root), m_entered(entered), m_job(job) {}

    /// Links come last and in order, so that the names do not depend on how the disk lists them.
    FolderFiles run() {
        walk(m_root);
        std::set<fs::path> followed;
        while (!m_links.empty()) {
            for (const fs::path& link : std::exchange(m_links, {})) {
                if (!leadsToAFolderAboveItself(link) &&
                    followed.insert(fs::canonical(link.parent_path()) / link.filename()).second) {
                    m_entered.insert(nameOf(link));
                    walk(link);
                } else {
                    m_files.emplace(nameOf(link), fileAt(link)); // so that it is named as passed over
                }
            }
        }
        return std::move(m_files);
    }

private:
    std::string nameOf(const fs::path& path) const { return path.lexically_relative(m_root).generic_string(); }

    void walk(const fs::path& folder) {
        for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
            m_job.throwIfCancelled();
            const fs::path& path = entry->path();
            if (std::error_code ignored; !entry->is_directory(ignored)) {
                m_files.emplace(nameOf(path), fileAt(path));
            } else if (isCache(path.filename().string())) {
                entry.disable_recursion_pending();
            } else if (platform::isLink(path)) {
                entry.disable_recursion_pending();
                m_links.insert(path);
            } else {
                m_entered.insert(nameOf(path));
            }
        }
    }

    const fs::path& m_root;
    std::set<std::string>& m_entered;
    const Job& m_job;
    std::set<fs::path> m_links;
    FolderFiles m_files;
};

} // namespace

// Opening a pipe would wait for ever, so neither function does.
FolderFile fileAt(const fs::path& path) {
    return {[path] {
                std::error_code ignored;
                std::string head(fs::is_regular_file(path, ignored) ? headBytes : 0, '\0');
                if (!head.empty()) {
                    std::ifstream file(path, std::ios::binary);
                    head.resize(static_cast<std::size_t>(file.read(head.data(), headBytes).gcount()));
                }
                return head;
            },
            [path](const Job& job) {
                if (std::error_code ignored; fs::is_other(path, ignored)) {
                    throw Error(ErrorKind::Unreadable, path.string(), "is not a file", "Write the plan there.");
                }
                return readSource(platform::pathFrom(path.generic_string()), job); // the same name on Windows
            }};
}

FolderFiles filesInFolder(const fs::path& folder, std::set<std::string>& entered, const Job& job) try {
    return FolderWalker(folder, entered, job).run();
} catch (const fs::filesystem_error& error) {
    throw Error(ErrorKind::Unreadable, folder.string(),
                fmt::format("cannot be listed whole ({})", error.code().message()),
                "Check the permissions of the folders in it.");
}

FolderFiles filesInZip(const std::shared_ptr<const Zip>& zip, const std::string& name) {
    FolderFiles files;
    for (std::size_t i = 0; i < zip->members().size(); ++i) {
        const std::string written = replaced(zip->members()[i].name, "\\", "/"); // as Windows PowerShell writes them
        std::vector<std::string> parts;
        for (const std::string_view part : split(written, '/')) {
            if (!part.empty() && part != ".") {
                parts.emplace_back(part);
            }
        }
        if (parts.empty() || written.ends_with('/') || std::any_of(parts.begin(), parts.end() - 1, isCache)) {
            continue;
        }
        const std::string path = join(parts, "/");
        FolderFile file{[zip, i] { return std::string(zip->read(i, headBytes).view()); },
                        [zip, i, whole = concat(name, "/", path)](const Job&) {
                            return Source{whole, {}, std::make_shared<Bytes>(zip->read(i))};
                        }};
        if (!files.emplace(path, std::move(file)).second) {
            throw zip->damaged("it has two files of one name");
        }
    }
    return files;
}

} // namespace plandiff
