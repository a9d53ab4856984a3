// Runs a program with no shell, and collects what it prints in memory.
#pragma once

#include "core/base/bytes.h"
#include "core/base/job.h"

#include <filesystem>
#include <string>
#include <vector>

namespace plandiff {

struct Command {
    std::filesystem::path program;
    std::vector<std::string> arguments;
    std::filesystem::path folder;
    std::vector<std::string> environment; ///< NAME=value, on top of our own
    int inputDescriptor = -1;             ///< its standard input; /dev/null if negative
    std::size_t mostOutput = 0;           ///< the program is ended once it has printed more
};

struct Outcome {
    bool succeeded = false;
    Bytes output;
    std::string errors;
};

/// Throws std::system_error if the program cannot be started. Cancelling ends it and its own children.
Outcome runCommand(const Command& command, const Job& job);

} // namespace plandiff
