#include "app/convert/show_json.h"
#include "core/platform/streams.h"
#include "ui/command_line.h"
#include "ui/main_window.h"

#include <QApplication>

#include <iostream>

namespace {

using namespace plandiff;

constexpr int exitTrouble = 2;

/// Without one, Qt would abort.
void requireDisplay() {
    if (!platform::hasDisplay() && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        throw Error(ErrorKind::Usage, {}, "there is no display",
                    "For a text report, run `plandiff-cli diff LEFT RIGHT`.");
    }
}

int showWindow(char** argv, const std::optional<ui::Request>& request) {
    int argc = 1; // the other arguments are ours, not Qt's
    const QApplication application(argc, argv);
    QApplication::setOrganizationName(QStringLiteral("plandiff"));
    QApplication::setApplicationName(QStringLiteral("plandiff"));
    QApplication::setDesktopFileName(QStringLiteral("plandiff"));

    ui::MainWindow window(
        {.converter = [](const ui::Conversion& chosen) { return showJsonConverter({chosen.tool, chosen.folder}); },
         .installedTools = installedTools});
    if (request) {
        window.controller().open(*request);
    }
    window.show();
    return QApplication::exec();
}

} // namespace

int main(int argc, char** argv) {
    try {
        const ui::CommandLine commandLine = ui::parseCommandLine(platform::argumentsOf(argc, argv));
        if (commandLine.output) {
            std::cout << *commandLine.output;
            return 0;
        }
        requireDisplay();
        return showWindow(argv, commandLine.request);
    } catch (const std::exception& error) {
        std::cerr << "plandiff: " << error.what() << '\n';
        return exitTrouble;
    }
}
