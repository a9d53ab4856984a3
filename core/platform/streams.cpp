#include "core/platform/streams.h"

#include <csignal>
#include <cstdlib>
#include <ios>
#include <string_view>

#include <unistd.h>

namespace plandiff::platform {
namespace {

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

} // namespace

void prepareStandardStreams() {
    // A file-size limit should give an error and a clean-up, as a full disk does.
    std::signal(SIGXFSZ, SIG_IGN);
    std::ios::sync_with_stdio(false);
}

std::filesystem::path standardInputPath() {
    return "/dev/stdin";
}

bool outputWantsColour() {
    return isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

bool errorsGoToTerminal() {
    return isatty(STDERR_FILENO) != 0 && variable("TERM") != "dumb";
}

bool hasDisplay() {
#ifdef __APPLE__
    return true;
#else
    return !variable("DISPLAY").empty() || !variable("WAYLAND_DISPLAY").empty();
#endif
}

} // namespace plandiff::platform
