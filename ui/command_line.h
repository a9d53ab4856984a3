// The window's arguments. They are read as bytes before Qt starts, so that help needs no display and a path
// needs no particular locale.
#pragma once

#include "ui/state/loading.h"

#include <span>

namespace plandiff::ui {

struct CommandLine {
    std::optional<std::string> output; ///< print this and stop
    std::optional<Request> request;
};

/// `arguments` are without the program's name. Throws Error.
CommandLine parseCommandLine(std::span<const std::string> arguments);

} // namespace plandiff::ui
