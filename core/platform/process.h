// Runs a program with no shell, and collects what it prints in memory.
#pragma once

#include "core/base/bytes.h"
#include "core/base/job.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace plandiff::platform {

struct Command {
    std::filesystem::path program;
    std::vector<std::string> arguments;
    std::filesystem::path folder;
    std::map<std::string, std::optional<std::string>> environment; ///< on top of our own; nothing unsets one
    /// Handed over as a file in which it can seek, whose name follows the arguments.
    std::optional<std::string_view> input;
    std::size_t mostOutput = 0; ///< the program is ended once it has printed more
};

struct Outcome {
    bool succeeded = false;
    Bytes output;
    Bytes errors; ///< only their start
};

/// Empty if it is not set.
std::string environmentVariable(const char* name);

/// `name` is a path, or a name on PATH. The result is absolute, so that it holds in another folder.
std::optional<std::filesystem::path> findProgram(const std::string& name);

/// Throws std::system_error if the program cannot be started. Its own children end with it, also when the job is
/// cancelled or a signal ends this process.
Outcome runCommand(const Command& command, const Job& job);

} // namespace plandiff::platform
