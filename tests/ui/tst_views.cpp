// The ways to look at one review: each plan alone, the sidebar, links, Why, Source, and where the details stand.
#include "tests/support/suite.h"
#include "tests/ui/driver.h"
#include "tests/ui/plans.h"
#include "ui/details/secret_view.h"
#include "ui/tree/row_delegate.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QListWidget>
#include <QTreeWidget>

namespace views_suite {

using namespace plandiff;
using namespace plandiff::ui;

namespace {

void groupSidebarBy(Driver& driver, std::string_view words) {
    auto& box = driver.find<QComboBox>("sidebarGrouping");
    QTest::keyClick(&box, Qt::Key_Home);
    for (int i = 0; i < box.count() && box.currentText() != toQt(words); ++i) {
        QTest::keyClick(&box, Qt::Key_Down);
    }
}

void clickShare(Driver& driver, std::string_view label, bool onItsBox) {
    auto& list = driver.find<QListView>("shares");
    const QModelIndexList found = list.model()->match(list.model()->index(0, 0), Qt::DisplayRole, toQt(label));
    QVERIFY(!found.isEmpty());
    const QRect area = list.visualRect(found.front());
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      {onItsBox ? area.right() - 12 : area.center().x(), area.center().y()});
    driver.settle();
}

/// Makes the first row with a link of that kind the current one, and clicks on the link. Returns its text.
std::string clickLink(Driver& driver, Link::Kind kind) {
    for (int row = 0; row < driver.model().rowCount(); ++row) {
        const QModelIndex index = driver.model().index(row);
        driver.view().scrollTo(index);
        QStyleOptionViewItem option;
        option.rect = driver.view().visualRect(index);
        option.font = driver.view().font();
        for (QPoint at(0, option.rect.center().y()); at.x() < option.rect.width(); at.rx() += 8) {
            const auto link = static_cast<RowDelegate*>(driver.view().itemDelegate())->linkAt(option, index, at);
            if (link && link->kind == kind) {
                QTest::mouseClick(driver.view().viewport(), Qt::LeftButton, {}, at);
                driver.settle();
                return link->text;
            }
        }
    }
    return {};
}

std::string planWithSize(std::string_view size) {
    return planOf(
        {{"", "a_b", "c", objectWith("size", size)}},
        concat(R"(,"variables":{"size":{"value":")", size,
               R"("}},"configuration":{"root_module":{"variables":{"size":{}},"resources":[{"address":"a_b.c",)",
               R"("mode":"managed","type":"a_b","name":"c","expressions":{"size":{"references":["var.size"]}}}]}})"));
}

} // namespace

class TestViews : public QObject {
    Q_OBJECT

private slots:
    void eachPlanHasAViewThatKeepsThePlace() {
        Driver driver;
        const QAbstractItemModelTester tester(&driver.model());
        driver.open(noisyPair());
        driver.clickRow("name");
        driver.click("viewRightButton");
        QCOMPARE(driver.currentLabel(), toQt("name"));
        QCOMPARE(driver.view().currentRow()->address, std::string("aws_sqs_queue.mail"));
        QVERIFY(driver.labels().contains(toQt("instance_class"))); // which both plans edit
        QCOMPARE(driver.text("rightActions"), toQt("13 update, 1 replace"));
        driver.press("Alt+A"); // the left plan leaves the name alone
        QCOMPARE(driver.view().currentRow()->address, std::string("aws_sqs_queue.mail"));
        QCOMPARE(driver.text("rightActions"), toQt("14 update"));
        driver.press("Alt+D");
        QCOMPARE(driver.currentLabel(), toQt("name"));
    }

    void onePlansViewHidesWhatOnlyTheOtherMarks() {
        Driver driver;
        driver.open(driver.writePair(planOf({{"", "a_b", "c", objectWith("v", "heron-plinth-42")}}),
                                     planOf({{"", "a_b", "c", objectWith("v", "otter-gable-77"), "{\"v\":true}"}})));
        driver.press("Alt+A");
        driver.clickRow("v");
        QVERIFY2(driver.details().contains(toQt("(sensitive")) && !driver.details().contains(toQt("heron")),
                 qPrintable(driver.details()));
    }

    void whatIsAtStakeIsInTheBannerAndOnItsRow() {
        Driver driver;
        driver.open(noisyPair());
        driver.press("End");
        QVERIFY2(driver.find<QAbstractButton>("stakes").text().contains(toQt("widens access 2")),
                 qPrintable(driver.find<QAbstractButton>("stakes").text()));
        driver.click("stakes");
        QCOMPARE(driver.currentLabel(), toQt("aws_sqs_queue.mail"));
        QVERIFY(driver.view().currentIndex().data(Qt::AccessibleDescriptionRole).toString().contains(toQt("at stake")));
        driver.open(driver.writePair(smallPlan(1), smallPlan(2)));
        QVERIFY(!driver.find("stakes").isVisible());
    }

    void inANarrowWindowWhatIsAtStakeGoesBelowTheVerdict() {
        Driver driver;
        driver.open(noisyPair());
        const auto isBelowAt = [&](int width) {
            driver.window().resize(width, 600);
            driver.settle();
            return driver.find("stakes").y() > driver.find("verdict").geometry().bottom();
        };
        QVERIFY(isBelowAt(800));
        QVERIFY(!isBelowAt(2400));
    }

    void theSidebarFiltersAndTicks() {
        Driver driver;
        driver.open(driver.writePair(smallPlan(1), smallPlan(2)));
        driver.press("F9");
        const QAbstractItemModelTester tester(driver.find<QListView>("shares").model());
        groupSidebarBy(driver, "By module");
        clickShare(driver, "module.net", false);
        QCOMPARE(driver.outline(), toQt("Planned changes|module.net.aws_lb.front|port"));
        groupSidebarBy(driver, "By type");
        clickShare(driver, "aws_instance", true);
        QCOMPARE(driver.text("progress"), toQt("1 of 2 viewed"));
        QCOMPARE(driver.find<QListView>("shares").currentIndex().data(Qt::AccessibleTextRole).toString(),
                 toQt("aws_instance: 1 resource; 1 of 1 row viewed"));
        driver.restart();
        driver.open(noisyPair());
        QVERIFY(driver.find("sidebar").isVisible());
    }

    void aCauseNarrowsTheTreeToWhatItAccountsFor() {
        Driver driver;
        driver.window().resize(1366, 860);
        driver.open(noisyPair());
        QCOMPARE(driver.find<QComboBox>("sidebarGrouping").currentText(), toQt("By cause"));
        // The queue gets the tag too, but only its new name destroys it.
        for (const Share& cause : driver.openPair().breakdown.at(Grouping::Cause)) {
            QCOMPARE(cause.destroys(), contains(cause.name, "aws_sqs_queue.mail (name)"));
        }
        clickShare(driver, "var.build", false);
        QVERIFY2(driver.text("filterSummary").contains(toQt("for var.build")),
                 qPrintable(driver.text("filterSummary")));
        QVERIFY(driver.labels().contains(toQt("aws_vpc.main")));
        driver.clickRow("aws_vpc.main");
        driver.press("Alt+4");
        const auto& why = driver.find<QListWidget>("why");
        QCOMPARE(why.count(), 2);
        QVERIFY(why.item(0)->text().startsWith(toQt("var.build")));
    }

    void theBoxOfACauseTicksNoRowThatHasAnother() {
        Driver driver;
        driver.window().resize(1366, 860);
        driver.open(noisyPair());
        clickShare(driver, "var.build", true);
        QCOMPARE(driver.text("progress"), toQt("2 of 7 viewed"));
        driver.click("finishButton");
        QVERIFY(!driver.find<QTreeWidget>("openPoints")
                     .findItems(toQt("aws_security_group.web"), Qt::MatchExactly | Qt::MatchRecursive)
                     .empty());
        driver.find<QDialog>().reject();
        clickShare(driver, "var.build", false);
        QCOMPARE(driver.find<QAbstractButton>(concat("chip-", lookOf(Group::Risks).icon)).text(), toQt("At stake  3"));
    }

    void aNarrowWindowKeepsItsSearchBoxAndDropsItsSidebar() {
        Driver driver;
        driver.window().resize(1366, 860);
        driver.open(noisyPair());
        QVERIFY(driver.find("sidebar").isVisible());
        driver.window().resize(800, 500);
        QTRY_VERIFY(!driver.find("sidebar").isVisible());
        driver.settle();
        QVERIFY(driver.find("search").isVisible());
    }

    void aBlockOfOneLineKeepsItsClosingBrace() {
        Driver driver;
        driver.open({testFile("saved/tf-hard-marks/left.tfplan"), testFile("saved/tf-hard-marks/right.tfplan")});
        driver.clickRow("random_password.steady");
        driver.press("Alt+5");
        QVERIFY2(driver.lines("sourceLines").contains(toQt("{ length = 12 }")),
                 qPrintable(driver.lines("sourceLines")));
    }

    void followsIsALinkAndWhyStartsAtTheRoot() {
        Driver driver;
        driver.open(driver.writePair(planWithSize("small"), planWithSize("large")));
        driver.clickRow("size");
        driver.press("Alt+4");
        auto& why = driver.find<QListWidget>("why");
        QVERIFY(why.count() >= 2);
        QVERIFY(why.item(0)->text().startsWith(toQt("var.size")));
        QCOMPARE(why.item(why.count() - 1)->text(), toQt("a_b.c size"));
        QCOMPARE(clickLink(driver, Link::Kind::Name), std::string("var.size"));
        QVERIFY(driver.currentLabel().startsWith(toQt("var.size")));
    }

    void aLineOfSourceIsALinkToTheTwoFiles() {
        Driver driver;
        driver.window().resize(1600, 900);
        driver.open(editedSourcePair());
        QCOMPARE(clickLink(driver, Link::Kind::SourceLine), std::string("main.tf:4"));
        QVERIFY(driver.find("sourceLines").isVisible());
        const QString text = driver.lines("sourceLines");
        QVERIFY2(text.simplified().contains(toQt("4 tier = \"small\"| 4 tier = \"large\"")), qPrintable(text));
        QVERIFY2(text.contains(toQt("spare = \"(hidden)\"")) && !text.contains(toQt("secret")), qPrintable(text));
        driver.open(noisyPair());
        QVERIFY(driver.text("sourceCaption").startsWith(toQt("A JSON plan holds no source")));
    }

    void aLockSaysWhyAndARevealedTextIsDiffed() {
        Driver driver;
        const auto plan = [](std::string_view word) {
            return planOf({{"", "a_b", "c", objectWith("v", concat("one\\n", word, "\\nthree")), "{\"v\":true}"}});
        };
        driver.open(driver.writePair(plan("heron"), plan("otter")));
        QVERIFY(driver.text("caption").contains(toQt("hidden, since it is marked sensitive")));
        driver.click("revealChip");
        const QString shown = driver.find<SecretView>().document()->toPlainText().simplified();
        QVERIFY2(shown.contains(toQt("2 heron 2 otter")), qPrintable(shown));
    }

    void aSnippetIsCopied() {
        Driver driver;
        driver.open(casePair("refactor-into-module-applied-without-moved"));
        driver.press("F8");
        driver.click("snippetChip");
        QVERIFY(QApplication::clipboard()->text().startsWith(toQt("moved {\n")));
    }

    void detailsDockOnTheRightAndStayThere() {
        Driver driver;
        const auto isBeside = [&] {
            const QPoint corner = driver.find("lines").mapTo(&driver.window(), QPoint());
            return corner.x() > driver.view().mapTo(&driver.window(), QPoint(driver.view().width(), 0)).x();
        };
        driver.open(noisyPair());
        QVERIFY(!isBeside());
        driver.click("dockButton");
        QVERIFY(isBeside());
        driver.restart();
        driver.window().resize(1024, 790);
        driver.open(noisyPair());
        QVERIFY(isBeside());
        QCOMPARE(driver.window().width(), 1024);
    }
};

const plandiff::testing::Suite<TestViews> suite("window_views");

} // namespace views_suite

#include "tst_views.moc"
