// What a saved plan holds and its JSON does not. It has secrets in clear, and no marks.
#pragma once

#include "core/hcl/source_file.h"

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace plandiff {

using TextByName = std::map<std::string, std::string>;

struct SavedFacts {
    static constexpr const char* destroyMode = "-destroy";

    bool isOpenTofu = false;
    std::string workspace;
    std::string backend;
    std::string backendSettings; ///< credentials too
    /// Canonical JSON of the backend's type and the settings that say where the state is kept, with no credentials.
    std::string backendLocation;
    std::string lineage;
    std::string serial;
    std::string mode;
    std::vector<std::string> targets; ///< as flags, sorted
    TextByName providerVersions;
    /// By the address of each change: `module.a.provider["registry.terraform.io/hashicorp/aws"].east`.
    TextByName providerConfigs;
    TextByName moduleVersions;
    TextByName moduleSources;
    std::vector<SourceFile> files;
    /// What each call of a function such as `file()` gave, by the call: both are digests. Only Terraform keeps them.
    TextByName functionResults;
    std::vector<std::string> ephemeralVariables; ///< the names of those that were set, sorted

    /// The plan was read with no tool. Then it has no fingerprint, and its marks may be incomplete.
    bool isDirect = false;
    /// If so, by address: the provider's alias and private data, and the rest of the state's record.
    TextByName records;
    /// If so, as `type.attribute`: those whose values are packed together with their types.
    std::set<std::string> dynamicAttributes;
};

using SavedFactsPtr = std::shared_ptr<const SavedFacts>;

} // namespace plandiff
