// The files of a folder at any depth, or of a zip, before anyone asks which are plans.
#pragma once

#include "core/input/zip.h"

#include <functional>
#include <map>
#include <set>

namespace plandiff {

struct FolderFile {
    /// The first few kilobytes. Empty for what cannot be opened.
    std::function<std::string()> head;
    /// Throws Error.
    std::function<Source(const Job&)> read;
};

/// By their paths within the folder, with `/` between the parts.
using FolderFiles = std::map<std::string, FolderFile>;

FolderFile fileAt(const std::filesystem::path& path);

/// Follows each link to a folder once, and enters all but the tools' own caches. `entered` gets the paths of the
/// folders inside. Throws Error.
FolderFiles filesInFolder(const std::filesystem::path& folder, std::set<std::string>& entered, const Job& job);

/// `name` is the zip's own. Throws Error.
FolderFiles filesInZip(const std::shared_ptr<const Zip>& zip, const std::string& name);

} // namespace plandiff
