// The standard streams, and the terminal or display that the process has.
#pragma once

#include <filesystem>

namespace plandiff::platform {

/// Call once, before anything is written.
void prepareStandardStreams();
/// The name under which a process opens its own standard input.
std::filesystem::path standardInputPath();
/// Standard output is a terminal, and neither NO_COLOR nor TERM says otherwise.
bool outputWantsColour();
bool errorsGoToTerminal();
bool hasDisplay();

} // namespace plandiff::platform
