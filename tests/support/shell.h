// For the suites that are built with the path of the real program.
#pragma once

#include "tests/support/command_line.h"

#include <QProcess>

namespace plandiff::testing {

/// Runs a bash script in which $0 is the real program.
inline CliResult runInShell(const std::string& script, const std::string& argument) {
    QProcess shell;
    shell.start(QStringLiteral("bash"), {QStringLiteral("-c"), QString::fromStdString(script),
                                         QStringLiteral(PLANDIFF_CLI_PATH), QString::fromStdString(argument)});
    shell.waitForFinished(-1);
    return {shell.exitCode(), shell.readAllStandardOutput().toStdString(), shell.readAllStandardError().toStdString()};
}

} // namespace plandiff::testing
