#include "core/platform/streams.h"

#include "core/platform/native.h"
#include "core/platform/process.h"

#include <ios>

namespace plandiff::platform {
namespace {

bool isTerminal(int stream) {
    return environmentVariable("TERM") != "dumb" && native::understandsEscapes(stream);
}

} // namespace

std::vector<std::string> argumentsOf(int argc, char** argv) {
    return native::argumentsOf(argc, argv);
}

void prepareStandardStreams() {
    native::prepareStandardStreams();
    std::ios::sync_with_stdio(false);
}

std::filesystem::path standardInputPath() {
    return "/dev/stdin";
}

bool outputWantsColour() {
    return isTerminal(1) && environmentVariable("NO_COLOR").empty();
}

bool errorsGoToTerminal() {
    return isTerminal(2);
}

bool hasDisplay() {
    return native::hasDisplay();
}

} // namespace plandiff::platform
