// The manual says what the program does. The gate's page and its recipes need a real tool, and are in tst_recipes.
#include "tests/support/checks.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace manual_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

namespace fs = std::filesystem;

QString textOf(const std::string& name) {
    return QString::fromStdString(readFile(testFile("../" + name)));
}

QStringList matchesOf(const char* pattern, const QString& text) {
    QStringList found;
    for (const QRegularExpressionMatch& match : QRegularExpression(QString::fromUtf8(pattern)).globalMatch(text)) {
        found << match.captured(1);
    }
    return found;
}

void addPlansOfTheManual(const Scratch& scratch) {
    for (const auto& [left, right, pair] : std::initializer_list<std::array<std::string, 3>>{
             {"reviewed.json", "apply.json", "field/gate-db-clock-bystander/@.json"},
             {"approved.json", "replan.json", "../resources/examples/noisy-@.json"},
             {"before.json", "after.json", "field/refactor-moved/@.json"},
             {"first.json", "second.json", "cases/flip-set-of-strings/@.json"},
             {"old.tfplan", "new.tfplan", "saved/tf-provisioner-local/@.tfplan"},
             {"main", "pr", "units/@"}}) {
        fs::copy(testFile(replaced(pair, "@", "left")), scratch.path(left), fs::copy_options::recursive);
        fs::copy(testFile(replaced(pair, "@", "right")), scratch.path(right), fs::copy_options::recursive);
    }
    fs::copy(testFile("field/refactor-moved-swapped/right.json"), scratch.path("swapped.json"));
    scratch.write("plandiff.key", "0123456789abcdef\n");
}

/// A line with only an ellipsis stands for any lines.
bool readsAs(const std::string& printed, const QStringList& shown) {
    QString pattern;
    for (const QString& line : shown) {
        pattern += line == u"…" ? QStringLiteral("(?:.*\\n)+") : QRegularExpression::escape(line + u'\n');
    }
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern))
        .match(QString::fromStdString(printed))
        .hasMatch();
}

} // namespace

class TestManual : public QObject {
    Q_OBJECT

private slots:
    void commandsPrintWhatIsShown_data() {
        addTextRows({{"README", "README.md", "1"},
                     {"jobs", "docs/jobs.md", "12"},
                     {"saved plans", "docs/saved-plans.md", "1"}});
    }

    void commandsPrintWhatIsShown() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const Scratch scratch;
        addPlansOfTheManual(scratch);
        const QStringList commands = matchesOf("(?ms)^\\$ plandiff-cli (.*?)\\n(?=\\$ |```)", textOf(input));
        COMPARE_TEXT(std::to_string(commands.size()), expected);
        for (const QString& command : commands) {
            QStringList lines = command.split(u'\n');
            const std::string words = lines.takeFirst().toStdString();
            const std::string printed = runInShell(concat("cd \"$1\" && \"$0\" ", words, " 2>&1"), scratch.path()).out;
            QVERIFY2(readsAs(printed, lines), concat(words, "\n", printed).c_str());
        }
    }

    void everyCommandAndOptionIsDescribed() {
        QStringList words = matchesOf("(?m)^  ([a-z][a-z-]+)  +[A-Z]", QString::fromStdString(runCli({"--help"}).out));
        QCOMPARE(words.size(), 8);
        for (const QString& command : QStringList(words)) {
            const QString help = QString::fromStdString(runCli({command.toStdString(), "--help"}).out);
            words << matchesOf("(--[a-z-]+)", help) << matchesOf("\\|([a-z0-9]+)", help);
        }
        words.removeAll(QStringLiteral("--help"));
        for (const char* page : {"docs/cli.md", "packaging/man/plandiff-cli.1",
                                 "packaging/completion/plandiff-cli.bash", "packaging/completion/plandiff-cli.zsh"}) {
            const QString text = textOf(page).remove(u'\\');
            for (const QString& word : words) {
                QVERIFY2(text.contains(word), concat(page, " lacks ", word.toStdString()).c_str());
            }
        }
    }

    void everyLinkLeadsSomewhere() {
        std::vector<fs::path> pages{testFile("../README.md")};
        std::ranges::copy_if(fs::directory_iterator(testFile("../docs")), std::back_inserter(pages),
                             [](const fs::path& page) { return page.extension() == ".md"; });
        for (const fs::path& page : pages) {
            for (const QString& link :
                 matchesOf("\\]\\(([a-zA-Z#][^):]*)\\)", QString::fromStdString(readFile(page)))) {
                const QString file = link.section(u'#', 0, 0);
                const fs::path target = file.isEmpty() ? page : page.parent_path() / file.toStdString();
                const QString heading = link.section(u'#', 1).replace(u'-', u' ');
                const QStringList headings =
                    matchesOf("(?m)^#+ (.*)", QString::fromStdString(readFile(target)).replace(u'-', u' '));
                QVERIFY2(fs::exists(target) && (heading.isEmpty() || headings.contains(heading, Qt::CaseInsensitive)),
                         qPrintable(link));
            }
        }
    }
};

const plandiff::testing::Suite<TestManual> suite("manual");

} // namespace manual_suite

#include "tst_manual.moc"
