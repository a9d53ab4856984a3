// Drives the real window through two plans or folders, and prints the longest time for which the GUI thread did not
// return to its event loop in each activity. Exits 1 if any is over 100 ms.
#include "tests/ui/driver.h"
#include "tests/ui/plans.h"

#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QElapsedTimer>
#include <QScrollBar>

#include <QClipboard>
#include <QSignalSpy>
#include <cstdio>
#include <sys/resource.h>

using namespace plandiff;
using namespace plandiff::ui;

namespace {

constexpr qint64 limitMilliseconds = 100;

/// A timer that should fire every millisecond; a longer gap is a stall.
class StallMeter {
public:
    explicit StallMeter(Driver& driver) : m_driver(driver) {
        m_timer.setTimerType(Qt::PreciseTimer);
        QObject::connect(&m_timer, &QTimer::timeout, &m_timer,
                         [this] { m_longest = std::max(m_longest, m_gap.restart()); });
        m_timer.start(1);
    }

    void measure(const char* activity, int times, const std::function<void(int)>& act) {
        QElapsedTimer total;
        total.start();
        m_longest = 0;
        m_gap.start();
        for (int i = 0; i < times; ++i) {
            act(i);
            runFor(16);
        }
        do {
            runFor(30);
        } while (m_driver.isBusy());
        std::printf("%-22s %6lld ms %8lld ms %9d\n", activity, m_longest, total.elapsed(), m_driver.model().rowCount());
        m_worst = std::max(m_worst, m_longest);
    }

    bool isWithinLimit() const { return m_worst <= limitMilliseconds; }

private:
    // QTest::qWait sleeps between its turns, which would count as stalls.
    static void runFor(int milliseconds) {
        QEventLoop loop;
        QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
        loop.exec();
    }

    Driver& m_driver;
    QTimer m_timer;
    QElapsedTimer m_gap;
    qint64 m_longest = 0;
    qint64 m_worst = 0;
};

double peakBytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024;
}

std::string planWithHugeValue(std::string_view separator, std::string_view end) {
    std::string text;
    for (int line = 0; line < 100'000; ++line) {
        text += concat("this is line ", std::to_string(line), " of a generated script, in full", separator);
    }
    return planOf({{"", "local_file", "script", objectWith("content", concat(text, end))}});
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    if (argc != 3) {
        std::fputs("Usage: plandiff-bench-window LEFT RIGHT\n", stderr);
        return 2;
    }
    Driver driver;
    driver.window().resize(1400, 900);
    driver.settle();
    StallMeter meter(driver);
    const auto press = [&](const char* activity, int times, const std::vector<const char*>& keys) {
        meter.measure(activity, times, [&](int i) {
            QTest::keySequence(driver.window().windowHandle(), QKeySequence(toQt(keys[i % keys.size()])));
        });
    };
    std::printf("%-22s %9s %11s %9s\n", "activity", "stall", "total", "rows");
    meter.measure("load", 1, [&](int) { driver.window().controller().open(requestFor(PathPair{argv[1], argv[2]})); });
    if (!driver.openPair().report) {
        std::fputs(qPrintable(driver.message() + u'\n'), stderr);
        return 2;
    }
    if (driver.openPair().folders) {
        press("step", 60, {"Alt+Down"});
        press("open a unit, and go back", 20, {"Return", "Alt+Down", "Alt+Left", "Alt+Down"});
        press("tick as viewed", 20, {"F7", "Space"});
        press("search", 4, {"Ctrl+F", "u", "n", "Esc"});
        press("reload", 1, {"F5"});
        std::printf("\nPeak memory: %.0f MB.\n", peakBytes() / 1e6);
        return meter.isWithinLimit() ? 0 : 1;
    }
    const double memory =
        peakBytes() / static_cast<double>(std::filesystem::file_size(argv[1]) + std::filesystem::file_size(argv[2]));
    press("step", 60, {"Alt+Down"});
    press("open unchanged", 2, {"End", "Right"});
    press("page", 30, {"PgUp"});
    QScrollBar& bar = *driver.view().verticalScrollBar();
    meter.measure("scroll", 50, [&](int i) { bar.setValue(bar.maximum() / 50 * i); });
    press("filter off", 1, {"Ctrl+2"});
    press("filter on", 1, {"Ctrl+2"});
    press("group by module", 1, {"Ctrl+G"});
    press("collapse, expand all", 2, {"Ctrl+Left", "Ctrl+Right"});
    press("tick as viewed", 20, {"F7", "Space"});
    press("select all, tick, copy", 3, {"Ctrl+A", "Space", "Ctrl+C"});
    press("zoom", 2, {"Ctrl+=", "Ctrl+-"});
    press("search, one letter", 2, {"Ctrl+F", "a"});
    press("search, typing on", 6, {"w", "s", "_", "i", "a", "m"});
    press("search, no match", 2, {"q", "z"});
    for (const auto& [activity, words] :
         {std::pair{"search all, no match", "zqx"}, {"search all, in all", "eu-west-1"}}) {
        meter.measure(activity, 1, [&, search = words](int) { driver.model().setFilter({.search = toQt(search)}); });
    }
    press("clear the search", 1, {"Esc"});
    press("flag and note", 6, {"F7", "F4", "Ctrl+N", "a", "b", "Return"});
    press("the right plan", 1, {"Alt+B"});
    press("the differences", 1, {"Alt+D"});
    press("why", 10, {"Alt+4", "Alt+Down"});
    meter.measure("finish review", 2,
                  [&](int i) { i == 0 ? driver.find<QAction>("finish").trigger() : driver.find<QDialog>().reject(); });
    driver.settle();
    press("charts", 1, {"Alt+3"});
    press("filter by a bar", 1, {"Return"});
    press("swap", 2, {"Ctrl+0", "Ctrl+T"});
    const QSignalSpy loads(&driver.window().controller(), &Controller::changed);
    press("F5 sixty times", 60, {"F5"});
    const qsizetype reloads = loads.count();
    press("close", 1, {"Ctrl+W"});

    QApplication::clipboard()->setText(toQt(contentOf(argv[2])));
    press("paste the right plan", 1, {"Ctrl+V"});
    press("close", 1, {"Ctrl+W"});
    for (const std::string_view separator : {"\\n", " "}) {
        const PathPair huge =
            driver.writePair(planWithHugeValue(separator, "old"), planWithHugeValue(separator, "new"));
        meter.measure("a 5 MB value", 1, [&](int) { driver.window().controller().open(requestFor(huge)); });
        press("show all of it", 6, {"Alt+2", "Ctrl+Home", "Down", "Down", "Return", "Ctrl+End"});
    }
    std::printf("\nSixty presses of F5 cost %lld reloads.\nPeak memory with the pair open: %.1f times the input.\n",
                reloads, memory);
    return meter.isWithinLimit() ? 0 : 1;
}
