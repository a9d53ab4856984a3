// Two folders of plans in the window.
#include "core/base/text.h"
#include "core/report/review_summary.h"
#include "tests/support/suite.h"
#include "tests/ui/driver.h"
#include "tests/ui/plans.h"
#include "ui/charts/bar_data.h"

#include <QAbstractItemModelTester>
#include <QLabel>

namespace folders_suite {

using namespace plandiff;
using namespace plandiff::ui;

namespace {

PathPair terragruntRuns() {
    return {testFile("units/left"), testFile("units/right")};
}

void writeUnit(const Driver& driver, const std::string& folder, std::string_view plan) {
    create_directories(driver.path(folder));
    driver.write(folder + "/plan.json", plan);
}

PathPair twoDifferingUnits(const Driver& driver) {
    for (const std::string unit : {"a", "b"}) {
        writeUnit(driver, "left/" + unit, smallPlan(1));
        writeUnit(driver, "right/" + unit, smallPlan(2));
    }
    return {driver.path("left"), driver.path("right")};
}

} // namespace

class TestFolders : public QObject {
    Q_OBJECT

private slots:
    void twoDroppedFoldersGiveATreeOfUnits() {
        Driver driver;
        const QAbstractItemModelTester tester(&driver.model());
        driver.drop({terragruntRuns().left}, Side::Left);
        driver.drop({terragruntRuns().right}, Side::Right);
        driver.press("Ctrl+Left");
        driver.clickRow("prod");
        driver.press("Right");
        QCOMPARE(driver.outline(), toQt("Units that differ|prod|services/api|legacy-logs|network|alerts|Same in both"));
        QCOMPARE(driver.message(), QString());
        QVERIFY(driver.model().marks().total() >= 4);
    }

    void aRemovedUnitWithResourcesIsAtStake() {
        Driver driver;
        driver.open(terragruntRuns());
        const Report& report = *driver.openPair().report;
        const std::vector<const Row*> stakes = rowsAtStake(report);
        const auto isRemoval = [](const Row* row) {
            return contains(stakeInWords(*row), "legacy-logs/tfplan.json: removed; nothing destroys its");
        };
        QCOMPARE(std::ranges::count_if(stakes, isRemoval), 1);
        QVERIFY(contains(stakesInFewWords(report), "orphans "));
    }

    void detailsListTheEditsInsideABlock() {
        Driver driver;
        const auto planWith = [](const std::string& value) {
            return planOf({{"", "t", "a", concat(R"({"block":{"one":)", value, R"(,"two":)", value, "}}")}});
        };
        writeUnit(driver, "left/a", planWith("1"));
        writeUnit(driver, "right/a", planWith("2"));
        driver.open({driver.path("left"), driver.path("right")});
        driver.clickRow("t.a");
        QVERIFY2(driver.details().contains(toQt("block.two")), qPrintable(driver.details()));
    }

    void aSearchAndAFilterReachIntoEveryUnit() {
        Driver driver;
        driver.open(twoDifferingUnits(driver));
        driver.type("8082");
        QCOMPARE(driver.outline(),
                 toQt("Units that differ|a|module.net.aws_lb.front|port|b|module.net.aws_lb.front|port"));
        driver.press("Esc");
        driver.clickRow("aws_instance.web");
        driver.trigger("onlyType");
        driver.press("Ctrl+Right");
        QCOMPARE(driver.outline(), toQt("Units that differ|a|aws_instance.web|ami|b|aws_instance.web|ami"));
        QCOMPARE(barsBy(Grouping::Unit, driver.openPair()).bars.at(1).actions.right[Action::Create], 3U);
    }

    void marksAreTheSameInAUnitAndInTheOverview() {
        Driver driver;
        driver.open(twoDifferingUnits(driver));
        driver.clickRow("ami");
        driver.press("F4");
        driver.press("Return");
        QCOMPARE(driver.openPair().unit, "a/plan.json");
        QCOMPARE(driver.currentLabel(), toQt("ami"));
        QVERIFY(driver.stateOf("ami").contains(toQt("flagged")));
        driver.press("Space");
        driver.press("Ctrl+Return");
        QCOMPARE(driver.text("progress"), toQt("1 of 4 viewed, 1 flagged"));
    }

    void theHeaderHasRoomBelowItsCounts() {
        Driver driver;
        driver.open(terragruntRuns());
        const auto& counts = driver.find<QLabel>("leftActions");
        QTRY_VERIFY((counts.height() - counts.fontMetrics().capHeight()) / 2 > counts.fontMetrics().descent());
    }

    void enterOpensAUnitAndBackReturnsToIt() {
        Driver driver;
        driver.open(terragruntRuns());
        driver.clickRow("services/api");
        driver.press("Return");
        QCOMPARE(driver.openPair().unit, "prod/services/api/tfplan.json");
        QCOMPARE(driver.openPair().report.value().verdict, Verdict::ChangesDiffer);
        driver.press("Alt+Left");
        QCOMPARE(driver.currentLabel(), toQt("services/api"));
        driver.clickRow("legacy-logs");
        driver.press("Return");
        QVERIFY(driver.openPair().report.value().isOfOnePlan);
        driver.click("backChip");
        QCOMPARE(driver.currentLabel(), toQt("legacy-logs"));
    }

    void theNextDifferenceIsInTheNextUnit() {
        Driver driver;
        driver.open(twoDifferingUnits(driver));
        driver.clickRow("a");
        driver.press("Return");
        for (int presses = 0; presses < 10 && driver.openPair().unit == "a/plan.json"; ++presses) {
            driver.press("Alt+Down");
        }
        QCOMPARE(driver.openPair().unit, "b/plan.json");
        driver.press("Ctrl+PgUp");
        QCOMPARE(driver.openPair().unit, "a/plan.json");
    }

    void aTickStaysUntilItsUnitChanges() {
        Driver driver;
        const PathPair folders = twoDifferingUnits(driver);
        const auto isViewed = [&](const std::string& unit) {
            return driver.model().marks().isViewed(*driver.openPair().openFolders(), unit + "/plan.json");
        };
        driver.open(folders);
        driver.clickRow("a");
        driver.press("Space");
        driver.restart();
        driver.click("recent0");
        QVERIFY(isViewed("a") && !isViewed("b"));
        writeUnit(driver, "right/a", smallPlan(3));
        writeUnit(driver, "right/c", smallPlan(3));
        driver.press("F5");
        QVERIFY(!isViewed("a"));
        QVERIFY(driver.labels().contains(toQt("c")));
    }

    void aSecretOfAnotherUnitStaysHidden() {
        Driver driver;
        const std::string marking = planOf({{"", "t", "a", objectWith("pin", "heron-plinth-42"), "{\"pin\":true}"}});
        writeUnit(driver, "left/a", marking);
        writeUnit(driver, "right/a", marking);
        writeUnit(driver, "left/b", planOf({{"", "t", "b", objectWith("url", "db/none")}}));
        writeUnit(driver, "right/b", planOf({{"", "t", "b", objectWith("url", "db/heron-plinth-42")}}));
        driver.open({driver.path("left"), driver.path("right")});
        driver.clickRow("b");
        driver.press("Return");
        driver.clickRow("url");
        QVERIFY(driver.details().contains(toQt("db/")) && !driver.details().contains(toQt("heron")));
    }

    void anExportHoldsEveryUnit() {
        Driver driver;
        driver.open(terragruntRuns());
        driver.trigger("export-html");
        driver.chooseInFileDialog(driver.path("report.html"));
        QTRY_VERIFY(exists(driver.path("report.html")));
        for (const char* unit : {"prod/network", "prod/alerts", "prod/legacy-logs"}) {
            QVERIFY(contains(contentOf(driver.path("report.html")), unit));
        }
    }

    void aBrokenUnitSaysWhyAndLeavesTheOverview() {
        Driver driver;
        const PathPair folders = twoDifferingUnits(driver);
        writeUnit(driver, "right/a", "");
        driver.open(folders);
        driver.clickRow("a");
        driver.press("Return");
        QVERIFY(driver.message().contains(toQt("empty")));
        QVERIFY(driver.labels().contains(toQt("b")));
    }
};

const plandiff::testing::Suite<TestFolders> suite("window_folders");

} // namespace folders_suite

#include "tst_folders.moc"
