// What leaves the window: exports, the clipboard and fingerprints, and never a secret.
#include "tests/support/suite.h"
#include "tests/ui/driver.h"
#include "tests/ui/plans.h"
#include "ui/details/secret_view.h"
#include "ui/export/exporter.h"
#include "ui/export/pdf_report.h"

#include <QAccessible>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QProcess>

namespace sharing_suite {

using namespace plandiff;
using namespace plandiff::ui;

namespace {

QByteArray textOfPdf(const QByteArray& pdf) {
    QProcess reader;
    reader.start(toQt("pdftotext"), {toQt("-layout"), toQt("-"), toQt("-")});
    reader.write(pdf);
    reader.closeWriteChannel();
    reader.waitForFinished();
    return reader.readAllStandardOutput();
}

std::string exported(Driver& driver, std::string_view suffix) {
    const std::filesystem::path target = driver.path(concat("report.", suffix));
    remove(target);
    driver.trigger(concat("export-", suffix));
    driver.chooseInFileDialog(target);
    const QAction& cancel = driver.find<QAction>("cancel");
    return QTest::qWaitFor([&] { return !cancel.isEnabled(); }, 60'000) ? contentOf(target) : std::string();
}

QString accessibleText(QAccessibleInterface* item) {
    QString text;
    for (const auto kind : {QAccessible::Name, QAccessible::Description, QAccessible::Value, QAccessible::Help}) {
        text += item->text(kind);
    }
    for (int i = 0; i < item->childCount(); ++i) {
        if (QAccessibleInterface* child = item->child(i)) {
            text += accessibleText(child);
        }
    }
    return text;
}

/// All that can be got out of the window about its current row.
QString everythingOffered(Driver& driver) {
    QString text = driver.details() + accessibleText(QAccessible::queryAccessibleInterface(&driver.window()));
    text += driver.view().currentIndex().data(Qt::ToolTipRole).toString();
    for (const QWidget* widget : driver.window().findChildren<QWidget*>()) {
        text += widget->toolTip();
    }
    for (const char* keys : {"Ctrl+C", "Ctrl+Shift+C", "Ctrl+[", "Ctrl+]", "Ctrl+M"}) {
        text += driver.copied(keys);
    }
    return text;
}

} // namespace

class TestSharing : public QObject {
    Q_OBJECT

private slots:
    void exportsAreCoresReports() {
        Driver driver;
        const PathPair pair = casePair("flip-with-unrelated-changes");
        driver.open(pair);
        const auto plans = perSide([&](Side side) { return loadPlan(readSource(pair[side])); });
        for (const bool hidesValues : {false, true}) {
            const Report report = explain(plans, {.hideValues = hidesValues, .strictFingerprint = true});
            const Report quick = explain(plans, {.hideValues = hidesValues});
            for (const auto& [name, suffix, format] : exportFormats) {
                if (format) {
                    QCOMPARE(exported(driver, suffix), render(format == Format::Json ? report : quick, *format));
                }
            }
            driver.trigger("withoutValues");
        }
    }

    void anExportNeverReplacesAnInput() {
        Driver driver;
        const PathPair pair = driver.writePair(smallPlan(1), smallPlan(2));
        driver.open(pair);
        driver.trigger("export-json");
        driver.find<QFileDialog>().setOption(QFileDialog::DontConfirmOverwrite);
        driver.chooseInFileDialog(pair.left);
        QTRY_VERIFY(driver.message().contains(toQt("No report was written")));
        QCOMPARE(contentOf(pair.left), smallPlan(1));
    }

    void aLongPdfHasPagesAndLosesNoText() {
        Driver driver;
        const auto plan = [](std::string_view value) {
            std::vector<Creation> resources;
            resources.reserve(40);
            for (int i = 0; i < 40; ++i) {
                resources.push_back({"", "a_b", std::string(150, '#') + std::to_string(i),
                                     objectWith("v", concat(value, std::to_string(i)))});
            }
            return planOf(resources);
        };
        driver.open(driver.writePair(plan("a"), plan("b")));
        const QByteArray pdf = QByteArray::fromStdString(exported(driver, "pdf"));
        QVERIFY(pdf.startsWith("%PDF") && pdf.count("/Type /Page\n") > 1);
        const QByteArray text = textOfPdf(pdf);
        QCOMPARE(text.mid(text.lastIndexOf("Planned changes")).count('#'), 40 * 150);
    }

    void aPdfPrintsATextOnceAndLongSnippetsLast() {
        Report report;
        const DiffLine line{1, {"only-once"}};
        const Row text{
            .name = "script",
            .cells = {{},
                      {.after = ShownValue{.kind = ShownValue::Kind::String, .holdsText = true, .text = "only-once"}}},
            .linesOf = LinesOf::Whole,
            .lines = {{{line, line}}}};
        const Advice advice{.snippet = std::vector<std::string>(100, "moved")};
        report.review = {
            makeGroup(Group::Callouts, 1,
                      {{.kind = RowKind::Callout, .name = "a.b", .advice = std::make_shared<const Advice>(advice)}}),
            makeGroup(Group::Changes, 1, {text})};
        const QByteArray printed = textOfPdf(QByteArray::fromStdString(renderPdf(report, {})));
        QCOMPARE(printed.count("only-once"), 1);
        QCOMPARE(printed.mid(printed.indexOf("only-once")).count("moved"), 100);
    }

    void aPdfHasNoEmptyHeadingAndNoValueTwice() {
        const Row part{.name = "part", .cells = {{}, {.after = ShownValue{.text = "only-once"}}}};
        const Row whole{.name = "block", .cells = part.cells, .hasParts = true, .children = {part}};
        Report report;
        report.review = {makeGroup(Group::Changes, 1, {whole}),
                         makeGroup(Group::Both, 1, {{.name = "quiet", .onRequest = true}})};
        const QByteArray printed = textOfPdf(QByteArray::fromStdString(renderPdf(report, {})));
        QCOMPARE(printed.count("only-once"), 1);
        QVERIFY2(!printed.contains("Both plans"), printed.data());
    }

    void aPdfSaysWhereOnlyAHiddenPartOfALineDiffers() {
        const auto plan = [](const std::string& secret) {
            return planOf({{"", "t", "a", objectWith("conf", concat("port 1\\nrequirepass heron-", secret))}});
        };
        Driver driver;
        driver.open(driver.writePair(plan("7Kq"), plan("9Zx")));
        const QByteArray printed =
            textOfPdf(QByteArray::fromStdString(renderPdf(*driver.openPair().report, {}))).simplified();
        QVERIFY2(printed.contains("a hidden part differs") && !printed.contains("heron"), printed.data());
    }

    void noPageOfAPdfEndsWithAHeading() {
        Report report;
        for (std::size_t i = 0; i < 80; ++i) {
            const Row resource{.kind = RowKind::Subject,
                               .name = "heading",
                               .children = std::vector<Row>(1 + (i % 7), {.name = "value"})};
            report.review.push_back({.kind = RowKind::Group, .name = "heading", .children = {resource}});
        }
        const QByteArray text = textOfPdf(QByteArray::fromStdString(renderPdf(report, {}))).simplified();
        QVERIFY(text.count("value plan") > 5); // the footer follows
        QCOMPARE(text.count("heading plan"), 0);
    }

    void copiesPartsOfARow() {
        Driver driver;
        driver.open(driver.writePair(smallPlan(1), smallPlan(2)));
        driver.clickRow("port");
        QCOMPARE(driver.copied("Ctrl+C"), toQt("module.net.aws_lb.front"));
        QCOMPARE(driver.copied("Ctrl+Shift+C"), toQt("port"));
        QCOMPARE(driver.copied("Ctrl+["), toQt("8081"));
        QCOMPARE(driver.copied("Ctrl+]"), toQt("8082"));
        QCOMPARE(driver.copied("Ctrl+M"), toQt(rowAsMarkdown(*driver.view().currentRow())));
        QVERIFY(driver.copied("Ctrl+M").contains(toQt("module.net.aws_lb.front")));
        driver.press("Alt+2");
        driver.press("Ctrl+A");
        QVERIFY(driver.copied("Ctrl+C").contains(toQt("8082")));
    }

    void aPastedFingerprintIsCheckedAgainstBothSides() {
        Driver driver;
        driver.open(driver.writePair(smallPlan(1), smallPlan(2)));
        driver.click("rightCopy");
        QCOMPARE(QApplication::clipboard()->text(), driver.text("rightFingerprint"));
        driver.press("Ctrl+V");
        QTRY_VERIFY(driver.text("rightResult").endsWith(toQt(": matches")));
        QVERIFY(driver.text("leftResult").endsWith(toQt("does not match")));

        QTest::keyClick(&driver.find<QLineEdit>("fingerprint"), Qt::Key_Backspace);
        QTRY_VERIFY(!driver.text("remark").isEmpty());
        QVERIFY(driver.text("rightResult").endsWith(toQt("not checked")));
    }

    void plantedSecretsStayInTheWindow_data() {
        QTest::addColumn<unsigned>("seed");
        for (const unsigned seed : {1U, 2U, 3U}) {
            QTest::addRow("seed %u", seed) << seed;
        }
    }

    void plantedSecretsStayInTheWindow() {
        QFETCH(const unsigned, seed);
        std::mt19937 random(seed);
        QStringList secrets;
        Driver driver;
        const auto plans = perSide([&](Side) { return planWithSecrets(random, secrets); });
        driver.open(driver.writePair(plans.left, plans.right));

        QString offered;
        QString revealed;
        driver.press("Home");
        for (int row = 0; row < driver.model().rowCount(); ++row) {
            driver.model().setOpen(driver.model().nodeAt(row), true);
            driver.press("Ctrl+Shift+R");
            if (const QTextDocument* shown = driver.find<SecretView>().document()) {
                revealed += shown->toPlainText();
            }
            offered += everythingOffered(driver);
            driver.press("Down");
        }
        driver.clickRow("marked");
        QVERIFY(driver.find<SecretView>().document() == nullptr);
        driver.click("revealChip");
        QVERIFY(driver.find<SecretView>().isVisible() && revealed.contains(secrets.front()));
        for (const char* keys : {"Alt+A", "Alt+B", "Alt+D"}) {
            driver.press(keys);
            driver.press("Alt+4");
            offered += everythingOffered(driver);
        }
        for (const char* suffix : {"html", "md", "json", "txt"}) {
            offered += toQt(exported(driver, suffix));
        }
        for (const QString& secret : secrets) {
            driver.find<QLineEdit>("search").setText(secret);
            driver.settle();
            QCOMPARE(driver.labels(), QStringList());
        }
        driver.restart();
        const QString settings = toQt(contentOf(toPath(QSettings().fileName())));
        QVERIFY(settings.contains(toQt("left.json")) && offered.contains(toQt("a_db.main")));
        for (const QString& secret : secrets) {
            QVERIFY2(!offered.contains(secret) && !settings.contains(secret), qPrintable(secret));
        }
    }
};

const plandiff::testing::Suite<TestSharing> suite("window_sharing");

} // namespace sharing_suite

#include "tst_sharing.moc"
