// The nested tree and the details under it, on real plans.
#include "tests/ui/driver.h"
#include "tests/ui/plans.h"
#include "ui/charts/bar_chart.h"
#include "ui/details/lines_view.h"
#include "ui/models/row_text.h"
#include "ui/support/strings.h"
#include "ui/tree/sticky_heading.h"

#include <QDialog>
#include <QFileDialog>
#include <QLabel>
#include <QScrollBar>
#include <QTest>

using namespace plandiff;
using namespace plandiff::ui;

namespace {

QStringList tintedLines(Driver& driver) {
    const auto& model = *static_cast<const LinesModel*>(driver.find<LinesView>().model());
    QStringList lines;
    for (const ShownLine& line : model.text().lines) {
        if (line.differs) {
            lines << line.sides.right.value_or(MarkedString()).text.simplified();
        }
    }
    return lines;
}

} // namespace

class TestTree : public QObject {
    Q_OBJECT

private slots:
    void onlyTheWayToADifferenceStartsOpen() {
        Driver driver;
        driver.open(noisyPair());
        const QString way =
            toQt("policy (JSON)|Statement|[Sid=\"Read\"]|Action|[2]|2 equal elements|3 equal values|1 equal element");
        QVERIFY2(driver.outline().contains(way), qPrintable(driver.outline()));
        driver.clickRow("1 equal element");
        driver.press("Right");
        driver.press("Right");
        QCOMPARE(driver.currentLabel(), toQt("[Sid=\"Logs\"]"));
        QVERIFY(driver.view().currentRow()->isSame);
        driver.press("Right");
        QVERIFY(driver.labels().contains(toQt("Effect")));
    }

    void anEditComesBeforeAClockThatMoved() {
        Driver driver;
        driver.open(noisyPair());
        QVERIFY(driver.labels().indexOf(toQt("aws_ssm_parameter.nginx")) <
                driver.labels().indexOf(toQt("aws_db_instance.orders")));
    }

    void searchFindsAValueOfAnEqualSibling() {
        Driver driver;
        driver.open(casePair("aws-security-group-rule-edited-and-inserted"));
        driver.type("443");
        const int match = driver.model().outline().matches.at(0);
        QCOMPARE(valueOf(*driver.model().node(match).row, Side::Right), std::string("443"));
        QVERIFY(driver.labels().contains(toQt("from_port")));
    }

    void aFlipSaysSoInPlace() {
        Driver driver;
        driver.open(casePair("flip-delete-then-create"));
        driver.press("F8");
        driver.press("Ctrl+J");
        QVERIFY2(driver.view()
                     .currentIndex()
                     .data(Qt::AccessibleTextRole)
                     .toString()
                     .contains(QRegularExpression(toQt("flip-flop.*Left: deletes it; Right: creates it"))),
                 qPrintable(driver.currentLabel()));
    }

    void aClosedRepeatCountsItsActionsAndOpensToItsResources() {
        Driver driver;
        driver.open(noisyPair());
        driver.clickRow("tags_all.Build");
        const Rollup rollup = driver.model().outline().rollups.at(driver.view().selectedNodes().front());
        QCOMPARE(rollup.actions.left.inWords(), std::string("14 update"));
        QCOMPARE(rollup.destroyed, std::size_t{1});
        QVERIFY(!driver.labels().contains(toQt("aws_vpc.main")));
        driver.press("Enter");
        QVERIFY(driver.labels().contains(toQt("aws_vpc.main")));
    }

    void theResourcesHeadingStaysInView() {
        Driver driver;
        driver.open(noisyPair());
        auto& sticky = driver.find<StickyHeading>();
        QVERIFY(!sticky.isVisible());
        driver.view().verticalScrollBar()->setValue(static_cast<int>(driver.labels().indexOf(toQt("Statement"))));
        QVERIFY(sticky.isVisible());
        QCOMPARE(sticky.heading().data().toString(), toQt("aws_iam_policy.deploy"));
        driver.click("stickyHeading");
        QCOMPARE(driver.currentLabel(), toQt("aws_iam_policy.deploy"));
        QVERIFY(!sticky.isVisible());
    }

    void onePlanShowsWhatItDoesBesideThePlaceForTheOther() {
        Driver driver;
        driver.drop({noisyPair().right}, Side::Right);
        QVERIFY(driver.text("verdict").startsWith(toQt("The plan destroys 1 resource")));
        QCOMPARE(driver.labels().at(1), toQt("aws_sqs_queue.mail"));
        QVERIFY(driver.find("leftMissing").isVisible() && !driver.find("rightMissing").isVisible());
        driver.click("leftMissing");
        QCOMPARE(driver.find<QFileDialog>().directory(), QDir(toQt(noisyPair().right.parent_path().string())));
        driver.chooseInFileDialog(noisyPair().left);
        QVERIFY(driver.openPair().isPair() && !driver.find("leftMissing").isVisible());
    }

    void detailsTintOnlyWhatDiffersAndUnfold() {
        Driver driver;
        driver.open(noisyPair());
        driver.clickRow("aws_iam_policy.deploy");
        const QStringList tinted = tintedLines(driver);
        QCOMPARE(tinted.size(), 2);
        QCOMPARE(tinted.front(), toQt("+ \"s3:DeleteObject\""));
        QVERIFY(driver.details().contains(toQt("resource \"aws_iam_policy\" \"deploy\"")));
        QVERIFY(!driver.details().contains(toQt("logs:PutLogEvents")));
        auto& lines = driver.find<LinesView>();
        for (int row = 0; row < lines.model()->rowCount(); ++row) {
            const QModelIndex index = lines.model()->index(row, 0);
            lines.scrollTo(index);
            QTest::mouseClick(lines.viewport(), Qt::LeftButton, {}, lines.visualRect(index).center());
        }
        QVERIFY(driver.details().contains(toQt("logs:PutLogEvents")));
    }

    void aLongValueWrapsAndLosesNothing() {
        Driver driver;
        const auto plan = [](char end) {
            return planOf({{"", "a_b", "c", objectWith("v", std::string(5000, '%') + end)}});
        };
        driver.open(driver.writePair(plan('a'), plan('b')));
        QCOMPARE(driver.details().count(u'%'), 2 * 5000);
        driver.click("extentChip");
        QVERIFY2(driver.details().contains(toQt("resource \"a_b\"")), qPrintable(driver.details()));
    }

    void onASmallScreenTheTreeHasMostOfTheHeight() {
        Driver driver;
        driver.window().resize(1024, 700);
        driver.open(noisyPair());
        QVERIFY(driver.view().height() > 700 * 6 / 10);
        driver.clickRow("name");
        driver.press("Enter");
        QVERIFY(driver.find("lines").isVisible());
        driver.press("Alt+3");
        for (const BarChart* chart : driver.window().findChildren<BarChart*>()) {
            QCOMPARE(chart->visibleRegion().boundingRect(), chart->rect());
        }
        driver.press("Ctrl+D");
        QVERIFY(driver.view().height() > 700 * 6 / 10);
    }

    void zoomIsRemembered() {
        Driver driver;
        driver.open(noisyPair());
        const int usual = driver.view().rowHeight();
        for (int i = 0; i < 4; ++i) {
            driver.press("Ctrl+=");
        }
        driver.restart();
        driver.open(noisyPair());
        QVERIFY(driver.view().rowHeight() > usual);
        driver.press("Ctrl+Alt+0");
        QCOMPARE(driver.view().rowHeight(), usual);
    }

    void eachPlanShowsItsTime() {
        Driver driver;
        driver.open(noisyPair());
        QVERIFY(driver.find("leftMade").toolTip().contains(toQt("2026-12-25T19:43:25Z")));
        QVERIFY(driver.text("leftMade").contains(toQt("Dec")));
    }

    void helpListsTheKeysAndTheMarks() {
        Driver driver;
        driver.press("F1");
        QStringList texts;
        for (const QLabel* label : driver.find<QDialog>("helpDialog").findChildren<QLabel*>()) {
            texts << label->text();
        }
        QCOMPARE(texts.value(texts.indexOf(toQt("F7")) + 1), toQt("Next Unviewed"));
        QVERIFY(texts.contains(toQt("forces replacement")) && texts.contains(toQt("flip-flop")));
    }

    void anErrorShowsNoBackticks() {
        Driver driver;
        driver.drop({testFile("inputs/terraform.tfstate")}, Side::Left);
        QVERIFY2(driver.message().contains(toQt("“terraform")) && !driver.message().contains(u'`'),
                 qPrintable(driver.message()));
    }
};

QTEST_MAIN(TestTree)
#include "tst_tree.moc"
