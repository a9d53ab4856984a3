#include "app/cli/cli.h"

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <string_view>

#include <unistd.h>

namespace {

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

} // namespace

int main(int argc, char** argv) {
    using plandiff::cli::Status;
    // A file-size limit should give an error and a clean-up, as a full disk does.
    std::signal(SIGXFSZ, SIG_IGN);
    std::ios::sync_with_stdio(false);
    const bool colour = isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
    const auto exitAtOnce = [](Status status) { std::_Exit(static_cast<int>(status)); };
    return static_cast<int>(
        plandiff::cli::run({argv + 1, argv + argc}, {std::cin, std::cout, std::cerr, colour, exitAtOnce}));
}
