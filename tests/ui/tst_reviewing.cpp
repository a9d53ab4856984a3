// Working through a review: ticks, filters, and copying what was found.
#include "core/report/render.h"
#include "tests/support/suite.h"
#include "tests/ui/driver.h"
#include "tests/ui/plans.h"
#include "ui/support/strings.h"
#include "ui/tree/row_delegate.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QMenu>
#include <QSignalSpy>
#include <QStatusBar>
#include <QTest>

namespace reviewing_suite {

using namespace plandiff;
using namespace plandiff::ui;

namespace {

constexpr std::string_view policyAction = "policy (JSON) Statement[Sid=\"Read\"].Action[2]";

struct NoisyPair : Driver {
    NoisyPair() { open(noisyPair()); }

    /// Of the differences.
    QStringList resources() {
        const QStringList all = outline().split(u'|');
        return all.mid(0, all.indexOf(toQt("Both plans"))).filter(QRegularExpression(toQt("^(module\\..*)?aws_")));
    }

    QMenu& contextMenuOf(std::string_view label) {
        clickRow(label);
        const QPoint at = view().visualRect(view().currentIndex()).center();
        QContextMenuEvent event(QContextMenuEvent::Mouse, at, view().viewport()->mapToGlobal(at));
        QCoreApplication::sendEvent(view().viewport(), &event);
        return *qobject_cast<QMenu*>(QApplication::activePopupWidget());
    }

    void choose(QMenu& menu, std::string_view action) {
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(&find<QAction>(action)).center());
        settle();
    }
};

std::string viewedFile(std::string_view name) {
    return contentOf(toPath(Settings::folder()) / name);
}

} // namespace

class TestReviewing : public QObject {
    Q_OBJECT

private slots:
    void spaceTicksAndF7GoesToTheNextUnviewed() {
        NoisyPair driver;
        QCOMPARE(driver.text("progress"), toQt("0 of 7 viewed"));
        driver.clickRow(policyAction);
        driver.press("Space");
        QCOMPARE(driver.currentLabel(), toQt("aws_iam_policy.deploy"));
        QVERIFY(!driver.labels().contains(toQt(policyAction)));
        QStringList visited;
        for (int i = 0; i < 6; ++i) {
            driver.press("F7");
            visited << driver.currentLabel();
            driver.press("Space");
        }
        QCOMPARE(driver.text("progress"), toQt("7 of 7 viewed"));
        QCOMPARE(driver.window().statusBar()->currentMessage(), QString());
        QVERIFY(visited.contains(toQt("tags_all.Build")) && !visited.contains(toQt("aws_iam_policy.deploy")));
        driver.press("Space");
        QCOMPARE(driver.text("progress"), toQt("6 of 7 viewed"));
    }

    void theBoxTicksByMouse() {
        NoisyPair driver;
        const QModelIndex queue = driver.view().currentIndex();
        const QRect box =
            static_cast<RowDelegate*>(driver.view().itemDelegate())->tickArea(driver.view().visualRect(queue));
        QTest::mouseClick(driver.view().viewport(), Qt::LeftButton, {}, box.center());
        QCOMPARE(queue.data(Qt::CheckStateRole), QVariant(Qt::Checked));
    }

    void aTickSurvivesUntilItsDifferenceChanges() {
        Driver driver;
        const auto plan = [](std::string_view ami, std::string_view password) {
            return planOf(
                {{"", "a_b", "web", objectWith("ami", ami)}, {"", "a_b", "db", objectWith("password", password)}});
        };
        const PathPair pair = driver.writePair(plan("ami-1", "first-secret"), plan("ami-2", "second-secret"));
        driver.open(pair);
        driver.press("Ctrl+A");
        driver.press("Space");
        driver.press("F5");
        QCOMPARE(driver.text("progress"), toQt("2 of 2 viewed"));
        driver.restart();
        driver.open(pair);
        QCOMPARE(driver.text("progress"), toQt("2 of 2 viewed"));

        driver.write("right.json", plan("ami-2", "third-secret"));
        driver.press("F5");
        QCOMPARE(driver.text("progress"), toQt("1 of 2 viewed"));
        QVERIFY(driver.stateOf("a_b.db").contains(toQt("expanded, changed since viewed")));
        QVERIFY(!driver.stateOf("a_b.web").contains(toQt("changed since")));
        driver.press("F7");
        QCOMPARE(driver.currentLabel(), toQt("a_b.db"));
    }

    void onlyKeyedDigestsAreStoredAndTheyCanBeForgotten() {
        std::set<std::string> stored;
        for (int user = 0; user < 2; ++user) {
            NoisyPair driver;
            driver.press("Space");
            QVERIFY(toQt(viewedFile("viewed"))
                        .contains(QRegularExpression(toQt("^\\+2:[0-9a-f]{64}\n\\+2:at:[0-9a-f]{64}\n$"))));
            stored.insert(viewedFile("viewed"));
            using std::filesystem::perms;
            QCOMPARE(status(toPath(Settings::folder()) / "viewed.key").permissions(),
                     perms::owner_read | perms::owner_write);
            driver.trigger("forgetViewed");
            QCOMPARE(driver.text("progress"), toQt("0 of 7 viewed"));
            QCOMPARE(viewedFile("viewed"), std::string());
        }
        QCOMPARE(stored.size(), std::size_t{2});
    }

    void ticksOfRelease11StillShowAndCanBeCleared() {
        Driver driver;
        create_directories(toPath(Settings::folder()));
        for (const char* name : {"viewed", "viewed.key"}) {
            copy_file(testFile("ui/release-1.1") / name, toPath(Settings::folder()) / name);
        }
        const PathPair pair = noisyPair(); // release 1.1 wrote those files while all seven of its rows were ticked
        driver.open(pair);
        QVERIFY2(driver.text("progress").startsWith(toQt("7 of 7")), qPrintable(driver.text("progress")));
        driver.clickRow("aws_iam_policy.deploy");
        driver.press("Space");
        driver.restart();
        driver.open(pair);
        QVERIFY(driver.text("progress").startsWith(toQt("6 of 7")));
    }

    void aTickThatCannotBeSavedSaysSo() {
        NoisyPair driver;
        create_directory(toPath(Settings::folder()) / "viewed");
        driver.press("Space");
        QVERIFY(driver.message().contains(toQt("could not be saved")));
    }

    void filtersToDestroysAndToAnAction() {
        NoisyPair driver;
        driver.press("Ctrl+6");
        QCOMPARE(driver.resources(), QStringList(2, toQt("aws_sqs_queue.mail"))); // alone, and under the tag
        driver.click("filterChip");
        driver.choose(driver.find<QMenu>("filterMenu"), "only-create");
        QCOMPARE(driver.labels(), QStringList());
    }

    void filtersToOneSide() {
        Driver driver;
        driver.open(driver.writePair(planOf({{"", "a_b", "old", "{}"}}), planOf({{"", "c_d", "new", "{}"}})));
        driver.press("Ctrl+7");
        QCOMPARE(driver.outline(), toQt("Planned changes|a_b.old"));
        driver.press("Ctrl+8");
        QCOMPARE(driver.outline(), toQt("Planned changes|c_d.new"));
    }

    void searchCanKeepToTheDifferences() {
        NoisyPair driver;
        driver.type("PutLogEvents");
        QCOMPARE(driver.resources(), QStringList{toQt("aws_iam_policy.deploy")});
        driver.press("Ctrl+Shift+F");
        QCOMPARE(driver.labels(), QStringList());
    }

    void aDashExcludesAWord() {
        NoisyPair driver;
        driver.type("-build -restorable -ssm");
        QCOMPARE(driver.resources().join(u' '),
                 toQt("aws_sqs_queue.mail aws_iam_policy.deploy aws_security_group.web"));
        QVERIFY(!driver.labels().contains(toQt("tags_all.Build")));
        QCOMPARE(driver.text("filterSummary"), toQt("without build, restorable, ssm"));
    }

    void severalRowsAreCopied() {
        NoisyPair driver;
        driver.clickRow("name");
        driver.clickRow(policyAction, Qt::ControlModifier);
        driver.copied("Ctrl+C");
        QTRY_COMPARE(QApplication::clipboard()->text(),
                     toQt("aws_sqs_queue.mail name\t\"mail\"\t\"mail\" → \"outgoing-mail\"\n"
                          "aws_iam_policy.deploy policy (JSON) Statement[Sid=\"Read\"].Action[2]\t(absent)\t(absent) → "
                          "\"s3:DeleteObject\"\n"));
    }

    void theWholeReportIsCopiedAsMarkdown() {
        NoisyPair driver;
        driver.copied("Ctrl+Shift+M");
        QTRY_COMPARE(QApplication::clipboard()->text().toStdString(),
                     render(driver.openPair().makeReport({}), Format::Markdown));
    }

    void theContextMenuOffersWhatApplies() {
        NoisyPair driver;
        QMenu& ofGroup = driver.contextMenuOf("Planned changes");
        QVERIFY(!ofGroup.actions().contains(&driver.find<QAction>("toggleViewed")) &&
                !ofGroup.actions().contains(&driver.find<QAction>("copyPath")));
        ofGroup.close();
        driver.choose(driver.contextMenuOf("aws_iam_policy.deploy"), "onlyType");
        QCOMPARE(driver.resources(), QStringList(2, toQt("aws_iam_policy.deploy")));
    }

    void expectingADifferenceAppendsARuleAndUsesIt() {
        NoisyPair driver;
        const std::filesystem::path file = driver.write("rules.yaml", "# Ours\nversion: 1\nexpected:\n");
        driver.trigger("openRules");
        driver.chooseInFileDialog(file);
        driver.choose(driver.contextMenuOf("tags_all.Build"), "expect");
        QTRY_COMPARE(driver.text("coverage"), toQt("It would cover 13 differences here:"));
        auto& reason = driver.find<QLineEdit>("reason");
        QTest::keyClick(&reason, Qt::Key_Return);
        QVERIFY(reason.isVisible());
        QTest::keyClicks(&reason, toQt("Build number"));
        QTest::keyClick(&reason, Qt::Key_Return);
        driver.settle();
        QCOMPARE(contentOf(file), std::string("# Ours\nversion: 1\nexpected:\n  - address: \"*\"\n    path: "
                                              "\"tags_all.Build\"\n    reason: \"Build number\"\n"));
        QVERIFY(driver.text("verdict").startsWith(toQt("Apart from 13 expected differences")));
        driver.click("chip-expected");
        driver.press("Right");
        QCOMPARE(driver.outline(), toQt("Expected|Build number"));
    }

    void anExpectedValueIsNotCalledUnchanged() {
        NoisyPair driver;
        driver.trigger("openRules");
        driver.chooseInFileDialog(
            driver.write("rules.yaml", "version: 1\nexpected:\n  - {address: '*', path: tags_all.Build, reason: r}\n"));
        driver.clickRow("aws_iam_policy.deploy");
        driver.press("Ctrl+.");
        driver.model().setOpen(driver.model().nodeAt(static_cast<int>(driver.labels().indexOf(toQt("unchanged")))),
                               true);
        QVERIFY(driver.labels().contains(toQt("arn")));
        QVERIFY2(!driver.outline().contains(toQt("|tags_all|")), qPrintable(driver.outline()));
    }

    void chosenResourcesAreCopiedAsTargets() {
        Driver driver;
        const auto plan = [](std::string_view value) {
            return planOf({{"", "a_b", "c[\\\"it's\\\"]", objectWith("v", value)},
                           {"module.m", "a_b", "d", objectWith("w", value)}});
        };
        driver.open(driver.writePair(plan("1"), plan("2")));
        driver.clickRow("w");
        driver.copied("Ctrl+Shift+T");
        QTRY_COMPARE(QApplication::clipboard()->text(), toQt("-target='module.m.a_b.d'"));
        driver.press("Ctrl+A");
        driver.copied("Ctrl+Shift+T");
        const QString both = toQt("-target='a_b.c[\"it'\\''s\"]' -target='module.m.a_b.d'");
        QTRY_COMPARE(QApplication::clipboard()->text(), both);
    }

    void aBadRulesFileLeavesTheComparison() {
        NoisyPair driver;
        driver.trigger("openRules");
        driver.chooseInFileDialog(driver.write("rules.yaml", "version: 1\nexpect:\n"));
        QVERIFY(driver.message().contains(toQt("line 2")) && driver.openPair().isPair() &&
                !driver.openPair().rules.rules);
    }

    void anEditsFingerprintIsChecked() {
        NoisyPair driver;
        QApplication::clipboard()->setText(
            toQt(driver.openPair().inputs.left.plan->fingerprint(Scheme::Edits1).text()));
        driver.press("Ctrl+K");
        QTRY_VERIFY(driver.text("leftResult").endsWith(toQt(": matches")));
        QVERIFY(driver.text("rightResult").endsWith(toQt("does not match")));
    }

    void manyReloadsCostTwo() {
        NoisyPair driver;
        const QSignalSpy loads(&driver.window().controller(), &Controller::changed);
        for (int i = 0; i < 60; ++i) {
            driver.find<QAction>("reload").trigger();
        }
        driver.settle();
        QCOMPARE(loads.count(), 2);
    }
};

const plandiff::testing::Suite<TestReviewing> suite("window_reviewing");

} // namespace reviewing_suite

#include "tst_reviewing.moc"
