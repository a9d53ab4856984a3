#include "core/base/parallel.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

#include <stdexcept>

namespace parallel_suite {

using namespace plandiff;

class TestParallel : public QObject {
    Q_OBJECT

private slots:
    void eachIndexIsWorkedOnOnce() {
        for (const std::size_t count : {0U, 1U, 33U, 1001U}) {
            for (const std::size_t worthAThread : {1U, 4U, 250U}) {
                std::vector<std::atomic<int>> calls(count + 1);
                forEachInParallel(count, [&](std::size_t index) { ++calls[std::min(index, count)]; }, worthAThread, 4);
                QCOMPARE(static_cast<std::size_t>(std::count(calls.begin(), calls.end(), 1)), count);
                QCOMPARE(calls.back().load(), 0);
            }
        }
    }

    void aFaultOnAnyThreadReachesTheCaller() {
        const auto failAtTheEnd = [](std::size_t index) {
            if (index == 999) {
                throw std::length_error("too long");
            }
        };
        QVERIFY_THROWS_EXCEPTION(std::length_error, forEachInParallel(1000, failAtTheEnd, 1, 4));
    }

    void workThatSpareCoresAndTheCallerBothWantIsDoneOnce() {
        for (int round = 0; round < 100; ++round) {
            std::atomic<int> calls = 0;
            const auto counting = onDemand([&] { return ++calls; });
            const auto failing = onDemand([] { throw std::length_error("too long"); });
            std::future<void> spareCores = startOnSpareCores(failing, counting);
            QCOMPARE(counting.get(), 1);
            QVERIFY_THROWS_EXCEPTION(std::length_error, failing.get());
            spareCores.get();
            QCOMPARE(calls.load(), 1);
        }
    }
};

const plandiff::testing::Suite<TestParallel> suite("parallel");

} // namespace parallel_suite

#include "tst_parallel.moc"
