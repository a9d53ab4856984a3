// Reading and moving through a comparison, by keyboard and mouse.
#include "core/wording/wording.h"
#include "tests/support/suite.h"
#include "tests/ui/driver.h"
#include "tests/ui/plans.h"
#include "ui/charts/bar_chart.h"
#include "ui/models/row_text.h"
#include "ui/support/marked_string.h"
#include "ui/tree/row_delegate.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QLabel>
#include <QMessageBox>
#include <QScrollBar>

namespace reading_suite {

using namespace plandiff;
using namespace plandiff::ui;

namespace {

std::string planOfModules(int count, std::string_view value) {
    std::vector<Creation> resources;
    resources.reserve(count);
    for (int i = 0; i < count; ++i) {
        resources.push_back({"module.m" + std::to_string(100 + i), "aws_lb", "a",
                             objectWith("name", concat(value, std::to_string(i)))});
    }
    return planOf(resources);
}

struct SmallPair : Driver {
    SmallPair() { open(writePair(smallPlan(1), smallPlan(2))); }
};

} // namespace

class TestReading : public QObject {
    Q_OBJECT

private slots:
    void opensOnTheFirstDifferenceWithTheRestFolded() {
        SmallPair driver;
        QCOMPARE(driver.outline(),
                 toQt("Planned changes|aws_instance.web|ami|module.net.aws_lb.front|port|Both plans"));
        QCOMPARE(driver.currentLabel(), toQt("ami"));
        QVERIFY(driver.details().contains(toQt("ami-1")) && driver.details().contains(toQt("ami-2")));
    }

    void everyRealPairThatDiffersOpensOnADifference() {
        Driver driver;
        for (const auto& folder : std::filesystem::directory_iterator(testFile("cases"))) {
            if (!folder.is_directory()) {
                continue;
            }
            const std::string name = folder.path().filename().string();
            driver.open(casePair(name));
            QVERIFY2(driver.openPair().inputs.right.path == casePair(name).right, name.c_str());
            const Row* row = driver.view().currentRow();
            const bool isOnDifference =
                row != nullptr && (row->group == Group::Changes || row->group == Group::Context);
            QVERIFY2(isOnDifference == differs(driver.openPair().report.value().verdict), name.c_str());
        }
    }

    void theModelStaysConsistent() {
        Driver driver;
        const QAbstractItemModelTester tester(&driver.model());
        for (const char* name : {"flip-with-unrelated-changes", "unstable-rich-replan", "terraform-vs-tofu"}) {
            driver.open(casePair(name));
            for (const char* keys :
                 {"Left", "Left", "Right", "End", "Right", "Ctrl+G", "Ctrl+Left", "Ctrl+Right", "Ctrl+2", "Ctrl+0"}) {
                driver.press(keys);
                QVERIFY(driver.view().currentRow() != nullptr);
            }
        }
    }

    void foldsOpenByKeyAndByMouse() {
        SmallPair driver;
        driver.press("Ctrl+.");
        driver.press("Down");
        driver.press("Down");
        QCOMPARE(driver.currentLabel(), toQt("size"));
        const QRect last = driver.view().visualRect(driver.model().index(driver.model().rowCount() - 1));
        QTest::mouseClick(driver.view().viewport(), Qt::LeftButton, {}, RowDelegate::handleArea(last, 0).center());
        driver.settle();
        QCOMPARE(driver.labels().back(), toQt("1 create"));
    }

    void steppingOpensBranchesAndWraps() {
        SmallPair driver;
        driver.press("Ctrl+Left");
        QVERIFY(!driver.labels().contains(toQt("port")));
        for (const char* label : {"ami", "port", "ami"}) {
            driver.press("Alt+Down");
            QCOMPARE(driver.currentLabel(), toQt(label));
        }
        driver.press("Alt+Up");
        QCOMPARE(driver.currentLabel(), toQt("port"));
    }

    void steppingSkipsOrderOnlyRows() {
        Driver driver;
        driver.open(casePair("vault-hint-order-plus-ttl-change"));
        QVERIFY(driver.labels().contains(toQt("Order only")));
        for (int i = 0; i < 8; ++i) {
            driver.press("Alt+Down");
            QVERIFY(driver.view().currentRow()->group != Group::Order);
        }
    }

    void aReorderedListOpensToBothOrders() {
        Driver driver;
        driver.open(casePair("hint-order-only"));
        driver.clickRow("relevant_attributes");
        QVERIFY(driver.details().contains(toQt("in another order")));
        driver.press("Right");
        driver.clickRow("[1]");
        const PerSide<MarkedText> cells = summariesOf(*driver.view().currentRow());
        QCOMPARE(concat(cells.left.text, " ", cells.right.text),
                 std::string("terraform_data.dns.output terraform_data.key.id"));
        QVERIFY(!cells.left.marks.empty());
    }

    void aValueInAnotherOrderOpensToEachIndex() {
        Driver driver;
        driver.open(driver.writePair(planOf({{"", "t", "a", R"({"steps":["a","b"]})"}}),
                                     planOf({{"", "t", "a", R"({"steps":["b","a"]})"}})));
        driver.clickRow("steps");
        driver.press("Right");
        driver.clickRow("index 1");
        const PerSide<MarkedText> cells = summariesOf(*driver.view().currentRow());
        QCOMPARE(concat(cells.left.text, " ", cells.right.text), std::string(R"("b" "a")"));
    }

    void aListThatComesWholeSaysHowLongItIs() {
        Driver driver;
        driver.open(driver.writePair(planOf({}), planOf({{"", "t", "a", R"({"users":[{"id":1},{"id":2}]})"}})));
        driver.clickRow("users");
        QCOMPARE(asideOf(*driver.view().currentRow()), std::string("2 elements"));
    }

    void aCalloutExplainsAndJumps() {
        Driver driver;
        driver.open(casePair("flip-delete-then-create"));
        driver.press("F8");
        const AdviceText advice = inWords(*driver.view().currentRow()->advice);
        const std::string target = driver.view().currentRow()->targetId;
        QVERIFY(driver.details().contains(toQt(advice.evidence)) && driver.details().contains(toQt(advice.cure)));
        driver.press("Ctrl+2");
        driver.click("jumpChip");
        QCOMPARE(driver.view().currentRow()->id, target);
    }

    void aScriptShowsAsALineDiff() {
        Driver driver;
        const auto script = [](std::string_view word) {
            return planOf({{"", "a_b", "c", objectWith("s", concat("one\\n", word, "\\nthree"))}});
        };
        driver.open(driver.writePair(script("old"), script("new")));
        QVERIFY2(driver.details().contains(toQt("  one|  one\n  old|  new\n")), qPrintable(driver.details()));
    }

    void searchNarrowsAsYouTypeAndSaysSo() {
        SmallPair driver;
        driver.press("Ctrl+F");
        driver.type("NET 8082");
        QCOMPARE(driver.outline(), toQt("Planned changes|module.net.aws_lb.front|port"));
        QCOMPARE(driver.text("filterSummary"), toQt("1 match"));
        QCOMPARE(driver.find<QAbstractButton>("chip-changes").text(), toQt("Changes  1 of 2"));
        driver.press("Esc");
        QVERIFY(driver.labels().contains(toQt("ami")) && !driver.find("clearFilter").isVisible());
        QCOMPARE(driver.currentLabel(), toQt("port"));
    }

    void searchReachesUnchangedValues() {
        SmallPair driver;
        driver.type("archive");
        QCOMPARE(driver.currentLabel(), toQt("bucket"));
        driver.model().setFilter({.search = toQt("ZÜRICH")});
        driver.settle();
        QCOMPARE(driver.outline(), toQt("Both plans|1 create|aws_s3_bucket.logs|bucket"));
    }

    void aChipShowsOnlyItsGroup() {
        SmallPair driver;
        driver.click("chip-changes");
        QVERIFY(driver.labels().contains(toQt("ami")) && !driver.labels().contains(toQt("Both plans")));
        driver.click("chip-changes");
        QVERIFY(driver.labels().contains(toQt("ami")) && driver.labels().contains(toQt("Both plans")));
        driver.press("Ctrl+2");
        QCOMPARE(driver.outline(), toQt("Both plans"));
        QCOMPARE(driver.text("filterSummary"), toQt("Changes hidden"));
        driver.click("clearFilter");
        QVERIFY(driver.labels().contains(toQt("ami")));
    }

    void aBarFiltersTheTree() {
        Driver driver;
        driver.open(driver.writePair(planOfModules(50, "a"), planOfModules(50, "b")));
        driver.press("Alt+3");
        auto& chart = driver.find<BarChart>();
        QCOMPARE(chart.content().bars.size(), std::size_t{30});
        QCOMPARE(driver.text("chartRemark"), toQt("20 with fewer actions are not drawn"));
        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.areaOf(1).center());
        driver.settle();
        QCOMPARE(driver.outline(), toQt("Planned changes|module.m101.aws_lb.a|name"));
        driver.press("Return");
        QVERIFY(driver.labels().contains(toQt("module.m100.aws_lb.a")));
    }

    void aBarHasEachPlansActionsInTheirColours() {
        Driver driver;
        driver.open(noisyPair());
        const Bar root = barsBy(Grouping::Module, driver.openPair()).bars.front();
        QCOMPARE(concat(root.facet.label(), ": ", root.actions.left.inWords(), " | ", root.actions.right.inWords()),
                 std::string("(root): 6 update | 5 update, 1 replace"));
        driver.press("Alt+3");
        auto& chart = driver.find<BarChart>();
        const QImage picture = chart.grab().toImage();
        const auto holds = [&](Action action, int from, int to) {
            for (int y = 0; y < picture.height(); ++y) {
                for (int x = from; x < to; ++x) {
                    if (picture.pixel(x, y) == colourOf(action).rgb()) {
                        return true;
                    }
                }
            }
            return false;
        };
        QVERIFY(holds(Action::Update, 0, picture.width() / 2) && !holds(Action::Replace, 0, picture.width() / 2));
        QVERIFY(holds(Action::Replace, picture.width() / 2, picture.width()));
    }

    void theOverviewGoesWhereItIsClicked() {
        Driver driver;
        driver.open(driver.writePair(planOfModules(200, "a"), planOfModules(200, "b")));
        driver.click("overview");
        QVERIFY(std::abs(driver.view().currentIndex().row() - (driver.model().rowCount() / 2)) < 5);
        QVERIFY(driver.view().verticalScrollBar()->value() > 150);
    }

    void elisionKeepsWhatDiffers() {
        const std::string padding(200, 'x');
        const MarkedString value = toMarked({concat("é", padding, "NEW", padding), {{202, 205}}});
        const QFontMetricsF metrics{QFont()};
        const MarkedString shown = elided(value, metrics, 160);
        QVERIFY(metrics.horizontalAdvance(shown.text) <= 160);
        QCOMPARE(shown.text.mid(shown.marks.at(0).begin, shown.marks.at(0).end - shown.marks.at(0).begin), toQt("NEW"));
        const QString address = elided({toQt(concat("module.", padding, ".web"))}, metrics, 160).text;
        QVERIFY(address.startsWith(toQt("mo")) && address.endsWith(toQt(".web")));
    }

    void elisionKeepsTheArrowAndWhatDiffersBesideIt() {
        const std::string padding(200, 'x');
        MarkedString value{toQt(concat("\"", padding, "OLD", padding, "\" → \"", padding, "NEW", padding, "\""))};
        anchorEdit(value);
        const QString shown = elided(value, QFontMetricsF(QFont()), 260).text;
        QVERIFY2(shown.contains(QRegularExpression(toQt("O.*→.*N"))), qPrintable(shown));
    }

    void markupStaysText() {
        Driver driver;
        const auto plan = [](std::string_view value) { return planOf({{"", "a_b", "c", objectWith("v", value)}}); };
        driver.open({driver.write("<i>a.json", plan("<b>1</i>")), driver.write("b.json", plan("<b>2</i>"))});
        QVERIFY(driver.details().contains(toQt("<b>1</i>")));
        QVERIFY(driver.view().currentIndex().data(Qt::ToolTipRole).toString().contains(toQt("&lt;b&gt;1")));
        for (const QLabel* label : driver.window().findChildren<QLabel*>()) {
            QVERIFY(label->textFormat() == Qt::PlainText && !label->toolTip().contains(toQt("<i>")));
        }
    }

    void theThemeFollowsTheSystemUnlessChosen() {
        Theme theme(ThemeChoice::System);
        theme.setSystemShade(Shade::Dark);
        QCOMPARE(currentShade(), Shade::Dark);
        theme.choose(ThemeChoice::Light);
        QCOMPARE(currentShade(), Shade::Light);
    }

    void controlsHaveNamesAndTheWindowFitsASmallScreen() {
        SmallPair driver;
        driver.window().resize(1024, 700);
        driver.press("Alt+3");
        for (const QWidget* widget : driver.window().centralWidget()->findChildren<QWidget*>()) {
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 && widget->focusProxy() == nullptr) {
                QVERIFY2(!widget->accessibleName().isEmpty() || (button != nullptr && !button->text().isEmpty()),
                         widget->metaObject()->className());
            }
        }
        QCOMPARE(driver.window().size(), QSize(1024, 700));
        driver.trigger("about");
        QVERIFY(driver.find<QMessageBox>().text().contains(toQt(PLANDIFF_VERSION)));
    }
};

const plandiff::testing::Suite<TestReading> suite("window_reading");

} // namespace reading_suite

#include "tst_reading.moc"
