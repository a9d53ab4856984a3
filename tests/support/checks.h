// Checks on std::string that print the whole text when they fail.
#pragma once

#include "core/base/text.h"

#include <QTest>

#define VERIFY_TEXT(actual, holds, wanted, relation)                                                                   \
    do {                                                                                                               \
        const std::array<std::string, 2> texts{std::string(actual), std::string(wanted)};                              \
        const auto& [actualText, wantedText] = texts;                                                                  \
        QVERIFY2(holds,                                                                                                \
                 plandiff::concat("\n", actualText.substr(0, 2500), "\n--- " relation " ---\n", wantedText).c_str());  \
    } while (false)

#define COMPARE_TEXT(actual, wanted) VERIFY_TEXT(actual, actualText == wantedText, wanted, "should be")
#define VERIFY_HAS(actual, part) VERIFY_TEXT(actual, plandiff::contains(actualText, wantedText), part, "should hold")
#define VERIFY_LACKS(actual, part)                                                                                     \
    VERIFY_TEXT(actual, !plandiff::contains(actualText, wantedText), part, "should not hold")

Q_DECLARE_METATYPE(std::string)

namespace plandiff::testing {

/// A data table with two text columns, `input` and `expected`.
inline void addTextRows(std::initializer_list<std::array<std::string, 3>> rows) {
    QTest::addColumn<std::string>("input");
    QTest::addColumn<std::string>("expected");
    for (const auto& [name, input, expected] : rows) {
        QTest::newRow(name.c_str()) << input << expected;
    }
}

} // namespace plandiff::testing
