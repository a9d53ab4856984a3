// The end of a review: flags and notes, the decision, receipts, and the rules that go with them.
#include "core/gate/folder_approval.h"
#include "core/rules/rules_file.h"
#include "tests/support/suite.h"
#include "tests/ui/driver.h"
#include "tests/ui/plans.h"
#include "ui/state/gate.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTreeWidget>

namespace finishing_suite {

using namespace plandiff;
using namespace plandiff::ui;

namespace {

constexpr std::string_view twoRules =
    "# Ours\nversion: 1\nexpected:\n  # The image\n  - address: aws_instance.web\n    path: ami\n"
    "    reason: Nightly\n  - address: \"*\"\n    path: nothing\n    reason: Old\n# The end\n";

struct Review : Driver {
    PathPair pair = writePair(smallPlan(1), smallPlan(2));

    Review() { open(pair); }

    void note(std::string_view label, std::string_view words) {
        clickRow(label);
        press("Ctrl+N");
        type(words);
        press("Return");
    }

    void useRules(std::string_view text) {
        trigger("openRules");
        chooseInFileDialog(write("rules.yaml", text));
    }

    void approveAs(const std::filesystem::path& receipt) {
        click("approve");
        QTRY_VERIFY(window().findChild<QFileDialog*>() != nullptr);
        chooseInFileDialog(receipt);
    }

    QString listed(std::string_view name) {
        QStringList lines;
        for (QTreeWidgetItemIterator item(&find<QTreeWidget>(name)); *item != nullptr; ++item) {
            lines << (*item)->text(0);
        }
        return lines.join(u'|');
    }

    std::string receiptOf(Side side, const GateTerms& terms) const {
        return approve(*loadPlan(readSource(pair[side])), terms).receipt;
    }
};

} // namespace

class TestFinishing : public QObject {
    Q_OBJECT

private slots:
    void aFlagAndANoteSurviveARestartInAPrivateFile() {
        Review driver;
        driver.note("ami", "ask the image team");
        driver.press("F4");
        driver.restart();
        driver.open(driver.pair);
        QCOMPARE(driver.text("progress"), toQt("0 of 2 viewed, 1 flagged"));
        QCOMPARE(driver.find<QLineEdit>("noteText").text(), toQt("ask the image team"));
        driver.clickRow("port");
        QVERIFY(!driver.find("noteBar").isVisible());
        const std::filesystem::path file = toPath(Settings::folder()) / "notes.json";
        QCOMPARE(status(file).permissions(), std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
        QVERIFY(contains(contentOf(file), "image team") && !contains(contentOf(file), "aws_instance"));
    }

    void aNoteOutlivesItsValuesAndStaysInItsReview() {
        Review driver;
        driver.note("ami", "wrong image");
        QVERIFY(!driver.find("staleNote").isVisible());
        driver.write("right.json", smallPlan(3));
        driver.press("F5");
        QVERIFY(driver.find("staleNote").isVisible());
        QCOMPARE(driver.find<QLineEdit>("noteText").text(), toQt("wrong image"));
        driver.open({driver.write("other.json", smallPlan(7)), driver.pair.right});
        QVERIFY(!driver.stateOf("ami").contains(toQt("note")));
    }

    void whatIsBeingTypedIsKeptWhenTheWindowCloses() {
        Review driver;
        driver.press("Ctrl+N");
        driver.type("half a thought");
        driver.restart();
        driver.open(driver.pair);
        QCOMPARE(driver.find<QLineEdit>("noteText").text(), toQt("half a thought"));
    }

    void aDamagedFileOfNotesIsLeftAsItIs() {
        Review driver;
        const std::filesystem::path file = toPath(Settings::folder()) / "notes.json";
        copy_file(driver.write("damaged", "{\"version\": 1, \"notes\": [{\"te"), file);
        driver.press("F4");
        QVERIFY(driver.message().contains(toQt("could not be saved")));
        QCOMPARE(contentOf(file), contentOf(driver.path("damaged")));
    }

    void requestingChangesGivesASummary() {
        Review driver;
        driver.note("port", "why 8082?");
        driver.press("F4");
        driver.press("Space");
        driver.click("finishButton");
        QCOMPARE(driver.listed("openPoints"), toQt("At stake: no known risk|Flagged: 1|module.net.aws_lb.front port: "
                                                   "why 8082?|Not viewed: 1|aws_instance.web"));
        QVERIFY(!driver.find("approve").isEnabled());
        QTest::keyClicks(&driver.find("comment"), toQt("Not yet."));
        driver.click("requestChanges");
        driver.click("copySummary");
        const QString summary = QApplication::clipboard()->text();
        QVERIFY2(summary.startsWith(toQt("### Changes requested")) && summary.contains(toQt("\nNot yet.\n")) &&
                     summary.contains(toQt("1 of 2 viewed")) &&
                     summary.contains(toQt("**Flagged**\n- `module.net.aws_lb.front port`: why 8082?\n")),
                 qPrintable(summary));
    }

    void anOpenPointLeadsToItsRow() {
        Review driver;
        driver.press("Ctrl+Return");
        auto& list = driver.find<QTreeWidget>("openPoints");
        QVERIFY(QTest::qWaitForWindowActive(list.window()));
        list.setFocus();
        QTest::keyClick(&list, Qt::Key_End);
        QTest::keyClick(&list, Qt::Key_Return);
        driver.settle();
        QCOMPARE(driver.currentLabel(), toQt("module.net.aws_lb.front"));
    }

    void exportsCarryTheNotesOnlyOnRequest() {
        Review driver;
        driver.note("ami", "wrong image");
        for (const bool carries : {false, true}) {
            driver.copied("Ctrl+Shift+M");
            QTRY_VERIFY(!QApplication::clipboard()->text().isEmpty());
            QCOMPARE(QApplication::clipboard()->text().contains(toQt("wrong image")), carries);
            driver.trigger("withNotes");
        }
    }

    void approveWritesTheReceiptOfTheCommandLineAndForgetsTheKey() {
        Review driver;
        driver.useRules(twoRules);
        driver.press("Ctrl+Return");
        driver.fill("source", "abc123");
        driver.fill("keyFile", driver.write("team.key", "s3cret-key\n").string());
        QTest::keyClick(&driver.find("scheme"), Qt::Key_Down);
        driver.approveAs(driver.path("ok.json"));
        QCOMPARE(contentOf(driver.path("ok.json")),
                 driver.receiptOf(Side::Right, {.source = "abc123",
                                                .key = "s3cret-key\n",
                                                .scheme = Scheme::Edits2,
                                                .rules = loadRules(readSource(driver.path("rules.yaml")))}));
        QVERIFY(driver.find<QPlainTextEdit>("summary").toPlainText().contains(
            toQt("for revision `abc123`, with `edits2`")));
        driver.restart();
        for (const auto& file : std::filesystem::directory_iterator(toPath(Settings::folder()))) {
            QVERIFY(!contains(contentOf(file), "s3cret") && !contains(contentOf(file), "team.key"));
        }
    }

    void aPlanOfOpenTofuThatLeavesSomeOutIsWarnedOf() {
        Driver driver;
        const std::string plan = R"({"format_version":"1.2","planned_values":{},"resource_changes":[{"address":"t.a",)"
                                 R"("change":{"actions":["no-op"],"before":{},"after":{}}}],"prior_state":{"values":)"
                                 R"({"root_module":{"resources":[{"address":"t.a"},{"address":"t.b"}]}}}})";
        driver.open(driver.writePair(plan, plan));
        QVERIFY(contains(join(approveOpen(driver.openPair(), {.source = "r"}).warnings, " "), "is incomplete"));
    }

    void aSavedPlanSaysAtOnceThatItMustBeConverted() {
        Review driver;
        driver.open(editedSourcePair());
        driver.click("finishButton");
        driver.fill("source", "9f2c41e");
        QVERIFY(driver.text("problem").contains(toQt("convert it first")));
        QVERIFY(!driver.find("approve").isEnabled());
    }

    void aForbiddenPlanGetsNoReceipt() {
        Review driver;
        driver.useRules("version: 1\nforbidden:\n  - address: \"*\"\n    action: [create]\n    reason: Frozen\n");
        driver.press("Ctrl+Return");
        driver.fill("source", "abc123");
        driver.click("approve");
        QTRY_VERIFY(driver.text("problem").contains(toQt("Frozen")));
        QVERIFY(driver.window().findChild<QFileDialog*>() == nullptr);
    }

    void aPlanThatChangesMeanwhileCannotBeApproved() {
        Review driver;
        driver.press("Ctrl+Return");
        driver.fill("source", "abc123");
        driver.write("right.json", smallPlan(3) + "\n");
        QTRY_VERIFY(driver.text("problem").contains(toQt("read again")));
        driver.settle();
        QVERIFY(!driver.find("approve").isEnabled());
    }

    void aFolderIsApprovedOnlyAsItWasShown() {
        Review driver;
        for (const std::string folder : {"main/a", "pr/a"}) {
            create_directories(driver.path(folder));
            driver.write(folder + "/plan.json", smallPlan(folder == "pr/a" ? 2 : 1));
        }
        driver.open({driver.path("main"), driver.path("pr")});
        driver.press("Ctrl+Return");
        driver.fill("source", "abc123");
        driver.write("pr/a/plan.json", smallPlan(3));
        driver.click("approve");
        QTRY_VERIFY(driver.text("problem").contains(toQt("has changed since it was opened")));
        driver.write("pr/a/plan.json", smallPlan(2));
        driver.approveAs(driver.path("ok.json"));
        const PlanLoader load = [](const Source& source, const Job&) { return loadPlan(source); };
        QCOMPARE(contentOf(driver.path("ok.json")),
                 approveFolder(driver.path("pr"), load, {.source = "abc123"}).receipt);
        QTest::keyClick(&driver.find<QDialog>(), Qt::Key_Escape);
        driver.settle();
        driver.drop({driver.path("ok.json")}, Side::Right);
        QTRY_VERIFY(driver.text("rightResult").endsWith(toQt("is what was approved.")));
    }

    void aDroppedReceiptIsVerifiedAndSaysWhatBrokeIt() {
        Review driver;
        driver.drop({driver.write("receipt.json", driver.receiptOf(Side::Left, {.source = "abc123", .key = "k"}))},
                    Side::Right);
        QCOMPARE(driver.openPair().inputs.right.path, driver.pair.right);
        QVERIFY(driver.text("remark").startsWith(toQt("Choose the key file")));
        driver.fill("keyFile", driver.write("team.key", "k").string());
        QTest::keyClick(&driver.find("keyFile"), Qt::Key_Return);
        QTRY_COMPARE(driver.text("leftResult"), toQt("Left: left.json is what was approved."));
        QVERIFY2(driver.text("rightResult").contains(toQt("is refused")) &&
                     driver.text("rightResult").contains(toQt("aws_instance.web")),
                 qPrintable(driver.text("rightResult")));
        driver.fill("source", "other");
        QTRY_VERIFY(driver.text("leftResult").contains(toQt("is refused")));
    }

    void aRefusalNamesNoFlagOfTheCommandLine() {
        Review driver;
        driver.press("Ctrl+W");
        driver.drop(
            {driver.pair.right, driver.write("receipt.json", driver.receiptOf(Side::Left, {.source = "abc123"}))},
            Side::Left);
        QTRY_VERIFY(driver.text("rightResult").contains(toQt("is refused")));
        QVERIFY2(!driver.text("rightResult").contains(toQt("--")), qPrintable(driver.text("rightResult")));
    }

    void rulesAreListedEditedAndRemoved() {
        Review driver;
        driver.useRules(twoRules);
        driver.trigger("rules");
        QCOMPARE(driver.listed("ruleList"), toQt("in use|unused"));
        driver.click("editRule");
        driver.fill("reason", "Rebuilt nightly");
        QTest::keyClick(&driver.find("reason"), Qt::Key_Return);
        driver.settle();
        QTest::keyClick(&driver.find("ruleList"), Qt::Key_Down);
        driver.click("removeRule");
        QCOMPARE(contentOf(driver.path("rules.yaml")),
                 std::string("# Ours\nversion: 1\nexpected:\n  # The image\n  - address: \"aws_instance.web\"\n    "
                             "path: \"ami\"\n    reason: \"Rebuilt nightly\"\n# The end\n"));
        QCOMPARE(driver.listed("ruleList"), toQt("in use|draft"));
    }

    void aRuleThatSharesItsLineIsLeftAlone() {
        Review driver;
        const std::string text =
            "version: 1\nexpected: [{address: a.b, path: c, reason: d}, {address: e.f, path: g, reason: h}]\n";
        driver.useRules(text);
        driver.trigger("rules");
        driver.click("removeRule");
        QVERIFY(driver.text("rulesRemark").contains(toQt("in an editor")));
        QCOMPARE(contentOf(driver.path("rules.yaml")), text);
    }

    void aDraftBecomesARuleThatThePairRemembers() {
        Review driver;
        driver.open(driver.writePair(contentOf(noisyPair().left), contentOf(noisyPair().right)));
        driver.trigger("rules");
        driver.click("draftRules");
        QTRY_VERIFY(driver.listed("ruleList").startsWith(toQt("draft")));
        driver.click("editRule");
        QTRY_VERIFY(driver.text("coverage").startsWith(toQt("It would cover")));
        driver.fill("reason", "A clock");
        QTest::keyClick(&driver.find("reason"), Qt::Key_Return);
        driver.settle();
        QVERIFY(contains(contentOf(driver.path("plandiff-rules.yaml")), "latest_restorable_time"));
        driver.restart();
        driver.click("recent0");
        QCOMPARE(driver.text("schema"), toQt("Rules: plandiff-rules.yaml"));
    }
};

const plandiff::testing::Suite<TestFinishing> suite("window_finishing");

} // namespace finishing_suite

#include "tst_finishing.moc"
