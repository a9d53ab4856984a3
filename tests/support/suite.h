// Several suites share one test program, since compiling and linking a program for each would cost minutes.
#pragma once

#include <QTest>

#include <functional>
#include <map>
#include <string>

namespace plandiff::testing {

using SuiteRunner = std::function<int(const QStringList& arguments)>;

inline std::map<std::string, SuiteRunner>& allSuites() {
    static std::map<std::string, SuiteRunner> suites;
    return suites;
}

/// A constant of this type offers the class `Tests` under the name that ctest runs it by: its file's, without `tst_`.
template <typename Tests>
struct Suite {
    explicit Suite(const std::string& name) {
        allSuites()[name] = [](const QStringList& arguments) {
            Tests tests;
            return QTest::qExec(&tests, arguments);
        };
    }
};

} // namespace plandiff::testing
