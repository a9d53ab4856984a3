// Runs the CLI in-process, in a scratch folder.
#pragma once

#include "app/cli/cli.h"
#include "tests/support/plans.h"

#include <QTemporaryDir>

#include <sstream>

namespace plandiff::testing {

struct CliResult {
    int status = 0;
    std::string out;
    std::string err;
};

inline CliResult runCli(const std::vector<std::string>& arguments, const std::string& input = "") {
    std::istringstream in(input);
    std::ostringstream out;
    std::ostringstream err;
    const cli::Status status = cli::run(arguments, {in, out, err});
    return {static_cast<int>(status), out.str(), err.str()};
}

class Scratch {
public:
    std::string path(const std::string& name = "") const { return m_folder.path().toStdString() + "/" + name; }

    std::string write(const std::string& name, std::string_view content) const {
        writeFile(path(name), content);
        return path(name);
    }

    std::string writeProgram(const std::string& name, const std::string& script) const {
        std::filesystem::permissions(write(name, "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
        return path(name);
    }

private:
    QTemporaryDir m_folder;
};

} // namespace plandiff::testing
