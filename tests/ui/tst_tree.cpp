// The nested tree and the details under it, on real plans.
#include "tests/support/suite.h"
#include "tests/ui/driver.h"
#include "tests/ui/plans.h"
#include "ui/charts/bar_chart.h"
#include "ui/details/lines_view.h"
#include "ui/models/row_text.h"
#include "ui/support/strings.h"
#include "ui/tree/row_delegate.h"
#include "ui/tree/sticky_heading.h"

#include <QDialog>
#include <QFileDialog>
#include <QLabel>
#include <QScrollBar>
#include <QTest>

namespace tree_suite {

using namespace plandiff;
using namespace plandiff::ui;

namespace {

QStringList tintedLines(Driver& driver) {
    const auto& model = *static_cast<const LinesModel*>(driver.find<LinesView>("lines").model());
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
        QVERIFY2(driver.outline().contains(
                     toQt("aws_iam_policy.deploy|policy (JSON) Statement[Sid=\"Read\"].Action[2]|aws_")),
                 qPrintable(driver.outline()));
        driver.clickRow("aws_iam_policy.deploy");
        const QRect row = driver.view().visualRect(driver.view().currentIndex());
        QTest::mouseClick(driver.view().viewport(), Qt::LeftButton, {},
                          static_cast<RowDelegate*>(driver.view().itemDelegate())->unchangedArea(row).center());
        driver.settle();
        driver.clickRow("arn");
        QVERIFY(driver.view().currentRow()->isSame);
        driver.press("Ctrl+.");
        QVERIFY(!driver.labels().contains(toQt("arn")) && !driver.labels().contains(toQt("unchanged")));
    }

    void halfOfTheFirstScreenHoldsADifference() {
        Driver driver;
        driver.window().resize(1366, 860);
        driver.open(noisyPair());
        QVERIFY2(driver.view().height() > 860 / 2, qPrintable(QString::number(driver.view().height())));
        const int rows = std::min(driver.model().rowCount(), driver.view().height() / driver.view().rowHeight());
        int differing = 0;
        for (int i = 0; i < rows; ++i) {
            const Node& node = driver.model().node(driver.model().nodeAt(i));
            const PerSide<MarkedText> cells = columnsOf(*node.row);
            differing += node.line != nullptr || cells.left.text != cells.right.text ? 1 : 0;
        }
        QVERIFY2(2 * differing >= rows, qPrintable(toQt("%1 of %2").arg(differing).arg(rows)));
    }

    void anEditOfBothPlansDoesNotLendOneTheActionOfTheOther() {
        Driver driver;
        driver.open(noisyPair());
        const auto& nodes = driver.model().outline().nodes;
        const auto queue = std::ranges::find_if(nodes, [](const Node& node) {
            return node.row->group == Group::Both && node.row->name == "aws_sqs_queue.mail";
        });
        QVERIFY(queue != nodes.end());
        QCOMPARE(queue->cell(Side::Left).action, Action::Update);
        QCOMPARE(queue->cell(Side::Right).action, Action::Replace);
    }

    void aTextOpensToItsChangedLines() {
        Driver driver;
        driver.open(noisyPair());
        driver.clickRow("line 7 in server › location /");
        QVERIFY(driver.view()
                    .currentIndex()
                    .data(Qt::AccessibleTextRole)
                    .toString()
                    .contains(QRegularExpression(toQt("30s;.*300s;"))));
    }

    void detailsMarkAReplacementAndFoldBetweenBrackets() {
        Driver driver;
        driver.open(noisyPair());
        QVERIFY2(driver.details().contains(toQt("|± resource")), qPrintable(driver.details()));
        driver.clickRow("aws_iam_policy.deploy");
        const QString text = driver.details();
        QVERIFY(text.contains(toQt("more lines")));
        for (const auto& [opening, closing] : {std::pair{u'{', u'}'}, {u'[', u']'}, {u'(', u')'}}) {
            QVERIFY2(text.count(opening) == text.count(closing), qPrintable(text));
        }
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
                     .contains(QRegularExpression(toQt("flip-flop.*Left: .* → \\(absent\\); Right: \\(absent\\) →"))),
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
        driver.window().resize(1024, 500);
        driver.open(noisyPair());
        auto& sticky = driver.find<StickyHeading>();
        QVERIFY(!sticky.isVisible());
        driver.view().verticalScrollBar()->setValue(driver.view().currentIndex().row() + 1);
        QVERIFY(sticky.isVisible());
        QCOMPARE(sticky.heading().data().toString(), toQt("aws_sqs_queue.mail"));
        driver.click("stickyHeading");
        QCOMPARE(driver.currentLabel(), toQt("aws_sqs_queue.mail"));
        QVERIFY(!sticky.isVisible());
    }

    void onePlanShowsWhatItDoesBesideThePlaceForTheOther() {
        Driver driver;
        driver.drop({noisyPair().right}, Side::Right);
        QVERIFY(driver.text("verdict").startsWith(toQt("The plan destroys 1 resource")));
        QCOMPARE(driver.currentLabel(), toQt("aws_sqs_queue.mail"));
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
        auto& lines = driver.find<LinesView>("lines");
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
        QVERIFY(driver.find<BarChart>().isVisible());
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

const plandiff::testing::Suite<TestTree> suite("window_tree");

} // namespace tree_suite

#include "tst_tree.moc"
