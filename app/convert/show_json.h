// Converts a saved plan by running the real `terraform show -json` or `tofu show -json`: only the tool knows
// every sensitive mark. No shell is involved and the JSON never touches the disk.
#pragma once

#include "core/input/reader.h"

#include <filesystem>
#include <string>
#include <vector>

namespace plandiff {

struct ShowJsonOptions {
    std::string tool;             ///< a name on PATH or a path; if empty, each of `installedTools` in turn
    std::filesystem::path folder; ///< the initialised folder; if empty, the current one
};

/// Those of "terraform" and "tofu" that are on PATH.
std::vector<std::string> installedTools();

/// Cancelling the job ends the child process and its own children.
Converter showJsonConverter(ShowJsonOptions options);

} // namespace plandiff
