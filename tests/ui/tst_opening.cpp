// Every way in which plans reach the window, and what happens when they cannot be opened.
#include "app/convert/show_json.h"
#include "core/report/render.h"
#include "core/wording/wording.h"
#include "tests/support/suite.h"
#include "tests/ui/driver.h"
#include "tests/ui/plans.h"
#include "ui/command_line.h"
#include "ui/commands/shortcuts.h"
#include "ui/panes/drop_target.h"
#include "ui/state/examples.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>

#include <QFileOpenEvent>
#include <csignal>
#include <sys/stat.h>

namespace opening_suite {

using namespace plandiff;
using namespace plandiff::ui;

namespace {

Services realConverter() {
    return {[](const Conversion& chosen) { return showJsonConverter({chosen.tool, chosen.folder}); },
            [] { return std::vector<std::string>{"terraform"}; }};
}

/// Opens a saved plan on the left, and agrees to convert it with a script that stands in for terraform.
void convertWith(Driver& driver, std::string_view script) {
    const std::filesystem::path tool = driver.write("tool", concat("#!/bin/sh\n", script, "\n"));
    permissions(tool, std::filesystem::perms::owner_all);
    driver.open({driver.write("tfplan", contentOf(testFile("inputs/terraform-1.15.5.tfplan"))),
                 driver.write("b.json", smallPlan(2))});
    driver.click("convertChip");
    QCOMPARE(driver.text("command"), toQt("terraform show -json " + driver.path("tfplan").string()));
    QCOMPARE(toPath(driver.find<QLineEdit>("folder").text()), driver.path("tfplan").parent_path());
    driver.find<QComboBox>("tool").setCurrentText(toQt(tool.string()));
    QTest::keyClick(&driver.find("folder"), Qt::Key_Return);
    QVERIFY(!driver.find<QDialog>().isVisible());
}

} // namespace

class TestOpening : public QObject {
    Q_OBJECT

private slots:
    void examplesOpenFromTheEmptyWindow() {
        Driver driver;
        for (const Example& example : examples) {
            driver.click(example.id);
            QCOMPARE(std::ranges::count(driver.openPair().report.value().review, example.shows, &Row::group), 1);
            QCOMPARE(driver.text("verdict"), toQt(headlineOf(*driver.openPair().report)));
            driver.press("Ctrl+W");
            QVERIFY(driver.find("welcome").isVisible());
        }
    }

    void eachSideOpensFromADialogAndTheySwap() {
        Driver driver;
        driver.click("leftZone");
        driver.chooseInFileDialog(driver.write("größe 1.json", smallPlan(1)));
        driver.press("Ctrl+T");
        QCOMPARE(driver.window().windowTitle(), toQt("(none) ↔ größe 1.json — plandiff"));
        driver.press("Ctrl+O");
        driver.chooseInFileDialog(driver.write("b.json", smallPlan(2)));
        QCOMPARE(driver.window().windowTitle(), toQt("b.json ↔ größe 1.json — plandiff"));
        const QString fingerprint = driver.text("leftFingerprint");
        driver.press("Ctrl+T");
        QCOMPARE(driver.window().windowTitle(), toQt("größe 1.json ↔ b.json — plandiff"));
        QCOMPARE(driver.text("rightFingerprint"), fingerprint);
    }

    void equalFileNamesAreToldApart() {
        QCOMPARE(pairTitle(distinctNames({"/x/old/p.json", "/x/new/p.json"})), toQt("old/p.json ↔ new/p.json"));
    }

    void droppedFilesGoToTheSideThatLightsUp() {
        Driver driver;
        const PathPair pair = driver.writePair(smallPlan(1), smallPlan(2));
        driver.hover(*filesAsMimeData({pair.right}), Side::Right);
        QVERIFY(driver.find<DropTarget>().isLit(Side::Right) && !driver.find<DropTarget>().isLit(Side::Left));
        driver.drop({pair.left, pair.right}, Side::Right);
        QVERIFY(!driver.find<DropTarget>().isVisible());
        QCOMPARE(driver.window().windowTitle(), toQt("left.json ↔ right.json — plandiff"));
        driver.drop({pair.right}, Side::Left);
        QCOMPARE(driver.openPair().report.value().verdict, Verdict::Identical);
    }

    void twoFilesAtOnceAreOrderedByTheirTimes() {
        Driver driver;
        const auto newer = driver.write("new.json", contentOf(noisyPair().right));
        const auto older = driver.write("old.json", contentOf(noisyPair().left));
        driver.drop({newer, older}, Side::Left);
        QCOMPARE(driver.window().windowTitle(), toQt("old.json ↔ new.json — plandiff"));
        QVERIFY(driver.message().contains(toQt("old.json was planned first")));
        const PathPair timeless = driver.writePair(smallPlan(1), smallPlan(2));
        driver.drop({timeless.left, timeless.right}, Side::Left);
        QVERIFY(driver.message().contains(toQt("do not say which came first")));
    }

    void argumentsKeepTheirOrderAndASwapIsOffered() {
        Driver driver;
        driver.open({noisyPair().right, noisyPair().left});
        QCOMPARE(driver.openPair().inputs.left.path, noisyPair().right);
        QVERIFY(driver.message().contains(toQt("left plan is newer")));
        driver.click("messageOffer");
        QCOMPARE(driver.openPair().inputs.left.path, noisyPair().left);
        QCOMPARE(driver.message(), QString());
    }

    void oneFileOnBothSidesIsWarnedOf() {
        Driver driver;
        create_symlink(driver.write("a.json", smallPlan(1)), driver.path("link.json"));
        driver.open({driver.path("a.json"), driver.path("link.json")});
        QVERIFY(driver.message().startsWith(toQt("Both sides are a.json")));
    }

    void theEmptyWindowFitsASmallScreen() {
        Driver driver;
        QVERIFY2(driver.window().minimumSizeHint().width() <= 800,
                 qPrintable(QString::number(driver.window().minimumSizeHint().width())));
        QVERIFY(driver.window().minimumSizeHint().height() <= 600);
    }

    void otherDropsAreExplained() {
        Driver driver;
        const std::filesystem::path plan = driver.write("a.json", smallPlan(1));
        driver.drop({plan, plan, plan}, Side::Left);
        QVERIFY(driver.message().contains(toQt("3 files")));
        driver.drop({plan.parent_path()}, Side::Left);
        QVERIFY(driver.message().contains(toQt("Now drop the right folder")));
        QMimeData link;
        link.setUrls({QUrl(toQt("https://example.invalid/plan.json"))});
        driver.drop(link, Side::Left);
        QVERIFY(driver.message().contains(toQt("Download the plan")));
        QVERIFY(!driver.openPair().inputs.left.plan);
    }

    void aDroppedSchemaLeavesThePlansInPlace() {
        Driver driver;
        driver.open(casePair("aws-user-data-one-line"));
        driver.drop({testFile("cases/aws-user-data-one-line/schema.json")}, Side::Left);
        QCOMPARE(driver.text("schema"), toQt("Schema: schema.json"));
        QCOMPARE(driver.openPair().inputs.left.path, casePair("aws-user-data-one-line").left);
        driver.trigger("removeSchema");
        QVERIFY(driver.openPair().report && !driver.openPair().schema.schema);
    }

    void pastesFillTheLeftAndThenTheRight() {
        Driver driver;
        for (const int edition : {1, 2}) {
            QApplication::clipboard()->setText(toQt(smallPlan(edition)));
            driver.press("Ctrl+V");
        }
        QCOMPARE(driver.openPair().report.value().verdict, Verdict::ChangesDiffer);
    }

    void aFailedLoadLeavesTheComparison() {
        Driver driver;
        const PathPair pair = driver.writePair(smallPlan(1), smallPlan(2));
        driver.open(pair);
        const QStringList before = driver.labels();
        driver.open({pair.right, testFile("inputs/terraform.tfstate")});
        QVERIFY(driver.message().contains(toQt("terraform.tfstate")) &&
                driver.message().contains(toQt("previous one")));
        QCOMPARE(driver.labels(), before);
        QCOMPARE(driver.openPair().inputs.left.path, pair.left);
    }

    void gitsMissingSideIsExplained() {
        Driver driver;
        driver.open({"/dev/null", driver.write("a.json", smallPlan(1))});
        QVERIFY(driver.message().contains(toQt("added or deleted")));
        QVERIFY(driver.openPair().inputs.right.plan && !driver.openPair().isPair());
    }

    void aSilentPipeCanBeCancelled() {
        Driver driver;
        QCOMPARE(::mkfifo(driver.path("pipe").c_str(), 0600), 0);
        driver.window().controller().open(requestFor(Side::Left, {.path = driver.path("pipe")}));
        QTRY_VERIFY(driver.find("loading").isVisible());
        driver.press("Esc");
        QVERIFY(!driver.find("loading").isVisible() && !driver.openPair().inputs.left.plan);
    }

    void aChangedFileReloadsAndKeepsThePlace() {
        Driver driver;
        const PathPair pair = driver.writePair(smallPlan(1), smallPlan(2));
        driver.open(pair);
        driver.clickRow("aws_instance.web");
        driver.press("Left");
        driver.clickRow("port");
        const QStringList before = driver.labels();

        driver.write("right.json", smallPlan(3).substr(0, 100));
        QTRY_VERIFY(driver.message().contains(toQt("right.json")));
        QCOMPARE(driver.labels(), before);

        rename(driver.write("new.json", smallPlan(4)), pair.right);
        QTRY_VERIFY(driver.details().contains(toQt("8084")));
        QCOMPARE(driver.labels(), before);
        QCOMPARE(driver.currentLabel(), toQt("port"));
        QVERIFY(driver.message().isEmpty());
    }

    void withoutAutomaticReloadAChangeIsAnnounced() {
        Driver driver;
        driver.trigger("reloadOnChange");
        driver.open(driver.writePair(smallPlan(1), smallPlan(2)));
        driver.write("right.json", smallPlan(1) + "\n");
        QTRY_VERIFY(driver.message().contains(toQt("changed on disk")));
        QCOMPARE(driver.openPair().report.value().verdict, Verdict::ChangesDiffer);
        driver.press("F5");
        QCOMPARE(driver.openPair().report.value().verdict, Verdict::Identical);
    }

    void pairsAndOptionsAreRemembered() {
        Driver driver;
        const PathPair pair{driver.write("caf\xe9.json", smallPlan(1)), driver.write("b.json", smallPlan(2))};
        driver.open(pair);
        driver.press("Ctrl+G");
        driver.trigger("themeDark");
        driver.window().resize(780, 640);
        driver.restart();
        QCOMPARE(driver.window().height(), 640);
        QCOMPARE(currentShade(), Shade::Dark);
        driver.click("recent0");
        QCOMPARE(driver.openPair().inputs.left.path, pair.left);
        QVERIFY(driver.labels().contains(toQt("module.net")));
        remove(pair.left); // QTemporaryDir cannot name it
    }

    void clearingRecentPairsClearsTheEmptyWindow() {
        Driver driver;
        driver.open(driver.writePair(smallPlan(1), smallPlan(2)));
        driver.press("Ctrl+W");
        QVERIFY(driver.find("recent0").isVisible());
        auto& menu = driver.find<QMenu>("recentMenu");
        menu.popup({});
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.actions().back()).center());
        QVERIFY(!driver.find("recent0").isVisible());
    }

    void aSavedPlanIsNotConvertedWithoutConsent() {
        bool hasRun = false;
        Driver driver({[&](const Conversion&) { return hasRun = true, Converter(); }, realConverter().installedTools});
        driver.open({testFile("inputs/tofu-1.11.5.tfplan"), driver.write("b.json", smallPlan(2))});
        QVERIFY(driver.openPair().isPair());
        driver.click("convertChip");
        QTest::keyClick(&driver.find<QDialog>(), Qt::Key_Escape);
        driver.settle();
        QVERIFY(!hasRun && driver.openPair().holdsDirectPlan());
    }

    void twoSavedPlansOpenAtOnceAndAreConvertedWithOneQuestion() {
        Driver driver(realConverter());
        driver.drop(
            {testFile("saved/tf-secrets-replace/left.tfplan"), testFile("saved/tf-secrets-replace/right.tfplan")},
            Side::Left);
        const auto showsTheCurve = [&] {
            return contains(render(driver.openPair().report.value(), Format::Text, {.everyRow = true}), "P384");
        };
        QVERIFY(!showsTheCurve());
        driver.click("trustChip");
        QVERIFY(showsTheCurve());
        driver.click("trustChip");
        QVERIFY(!showsTheCurve());

        const std::filesystem::path tool = driver.write("tool", "#!/bin/sh\ncat \"${4%.tfplan}.json\"\n");
        permissions(tool, std::filesystem::perms::owner_all);
        driver.click("convertChip");
        driver.find<QComboBox>("tool").setCurrentText(toQt(tool.string()));
        QTest::keyClick(&driver.find("secondFolder"), Qt::Key_Return);
        driver.settle();
        QVERIFY(showsTheCurve() && !driver.find("convertChip").isVisible());
        QVERIFY(driver.openPair().report.value().plans.right.stableFingerprint.starts_with("stable1:"));
    }

    void aSavedPlanIsConvertedAndNeverAgainByItself() {
        Driver driver(realConverter());
        driver.write("shown.json", smallPlan(1));
        convertWith(driver, "cat shown.json");
        driver.settle();
        QCOMPARE(driver.message(), QString());
        QCOMPARE(driver.openPair().report.value().verdict, Verdict::ChangesDiffer);
        driver.write("tfplan", contentOf(testFile("inputs/tofu-1.11.5.tfplan")));
        QTRY_VERIFY(driver.message().contains(toQt("changed on disk")));
    }

    void aFailedConversionCanBeTriedAgain() {
        Driver driver(realConverter());
        convertWith(driver, "exit 1");
        driver.settle();
        driver.click("messageOffer");
        QCOMPARE(toPath(driver.find<QComboBox>("tool").currentText()), driver.path("tool"));
    }

    void cancellingEndsTheTool() {
        Driver driver(realConverter());
        convertWith(driver, "echo $$ > pid.new; mv pid.new pid; exec sleep 600");
        QTRY_VERIFY(exists(driver.path("pid")));
        driver.trigger("cancel");
        QTRY_COMPARE(::kill(std::stoi(contentOf(driver.path("pid"))), 0), -1);
    }

    void filesFromTheFinderOpenAsAPair() {
        Driver driver;
        const PathPair pair = driver.writePair(smallPlan(1), smallPlan(2));
        for (const Side side : bothSides) {
            QFileOpenEvent event(shownPath(pair[side]));
            QCoreApplication::sendEvent(qApp, &event);
        }
        QTRY_VERIFY(driver.openPair().isPair());
        QVERIFY(driver.openPair().inputs.right.path == pair.right);
    }

    void noSystemHasOneKeyForTwoCommands() {
        Driver driver;
        using System = QOperatingSystemVersion;
        for (const auto& [system, taken] : {std::pair{System::Unknown, "Alt+F4"},
                                            {System::Windows, "Ctrl+Alt+0"},
                                            {System::MacOS, "Ctrl+M; Ctrl+H; F7"}}) {
            QList<QKeySequence> keys = QKeySequence::listFromString(toQt(taken));
            for (const QAction* action : driver.window().findChildren<QAction*>()) {
                for (const QKeySequence& key :
                     action->shortcuts().empty()
                         ? action->shortcuts()
                         : shortcutsOn(system, action->objectName().toStdString(), action->shortcuts())) {
                    QVERIFY2(!keys.contains(key), qPrintable(key.toString()));
                    keys << key;
                }
            }
            QVERIFY(keys.size() > 50);
        }
    }

    void commandLine() {
        using Arguments = std::vector<std::string>;
        const Request request = parseCommandLine(Arguments{"-", "--schema", "s", "--", "-b"}).request.value();
        QVERIFY(request.plans.left->path == "-" && request.plans.right->path == "-b" && request.schema->path == "s");
        QVERIFY(!parseCommandLine({}).request);
        QVERIFY(parseCommandLine(Arguments{"--help"}).output.value().starts_with("Usage: plandiff"));
        for (const Arguments& bad :
             {Arguments{"a", "b", "c"}, Arguments{"-", "-"}, Arguments{"--schema"}, Arguments{"-x"}}) {
            QVERIFY_THROWS_EXCEPTION(Error, parseCommandLine(bad));
        }
    }
};

const plandiff::testing::Suite<TestOpening> suite("window_opening");

} // namespace opening_suite

#include "tst_opening.moc"
