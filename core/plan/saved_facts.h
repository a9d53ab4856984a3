// What a saved plan holds and its JSON does not. It has secrets in clear, and no marks.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace plandiff {

using TextByName = std::map<std::string, std::string>;

struct SourceFile {
    std::string module; ///< the names of its calls, as in `app.db`; empty for the root
    std::string path;   ///< as a person would find it, from the root module
    std::string text;
};

struct SavedFacts {
    bool isOpenTofu = false;
    std::string workspace;
    std::string backend;
    std::string backendSettings;
    std::string lineage;
    std::string serial;
    std::string mode;
    std::vector<std::string> targets; ///< as flags, sorted
    TextByName providerVersions;
    TextByName moduleVersions;
    TextByName moduleSources;
    std::vector<SourceFile> files;

    /// The plan was read with no tool. Then it has no fingerprint, and its marks may be incomplete.
    bool isDirect = false;
    /// If so, by address: the provider's alias and private data, and the rest of the state's record.
    TextByName records;
};

using SavedFactsPtr = std::shared_ptr<const SavedFacts>;

} // namespace plandiff
