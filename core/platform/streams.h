// The standard streams, and the terminal or display that the process has.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace plandiff::platform {

/// In UTF-8, without the name of the program.
std::vector<std::string> argumentsOf(int argc, char** argv);
/// Call once, before anything is written.
void prepareStandardStreams();
/// The name under which InputFile opens standard input.
std::filesystem::path standardInputPath();
/// Standard output is a terminal, and neither NO_COLOR nor TERM says otherwise.
bool outputWantsColour();
bool errorsGoToTerminal();
bool hasDisplay();

} // namespace plandiff::platform
