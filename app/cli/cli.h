// The whole command line, with its streams injected so that tests can run it in-process.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

namespace plandiff::cli {

enum class Status { Same = 0, Differs = 1, Trouble = 2 };

struct Console {
    std::istream& in;
    std::ostream& out;
    std::ostream& err;
    bool colour = false; ///< `out` is a terminal that wants colour
    /// Called by `diff` once its report is written and before the plans are freed, which a process that is
    /// about to exit can skip.
    std::function<void(Status)> finished;
    bool showsProgress = false; ///< `err` is a terminal
};

/// `arguments` does not include the program's name.
Status run(const std::vector<std::string>& arguments, const Console& console);

} // namespace plandiff::cli
