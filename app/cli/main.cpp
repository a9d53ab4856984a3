#include "app/cli/cli.h"
#include "core/platform/memory.h"
#include "core/platform/streams.h"

#include <cstdlib>
#include <iostream>

int main(int argc, char** argv) {
    using namespace plandiff;
    platform::tuneHeapForOneJob();
    platform::prepareStandardStreams();
    const auto exitAtOnce = [](cli::Status status) { std::_Exit(static_cast<int>(status)); };
    return static_cast<int>(
        cli::run(platform::argumentsOf(argc, argv), {std::cin, std::cout, std::cerr, platform::outputWantsColour(),
                                                     exitAtOnce, platform::errorsGoToTerminal()}));
}
