// PROGRAM SUITE [Qt Test's arguments]
#include "tests/support/suite.h"

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
#include <QCoreApplication>
using Application = QCoreApplication;
#endif

#include <iostream>

int main(int count, char** values) {
    const Application application(count, values);
    Application::setAttribute(Qt::AA_Use96Dpi);

    QStringList arguments = Application::arguments();
    const auto& suites = plandiff::testing::allSuites();
    const auto suite = suites.find(arguments.value(1).toStdString());
    if (suite == suites.end()) {
        std::cerr << "Name one of these suites:\n";
        for (const auto& [name, run] : suites) {
            std::cerr << "  " << name << '\n';
        }
        return 2;
    }
    arguments.removeAt(1);
    return suite->second(arguments);
}
