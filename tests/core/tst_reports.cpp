#include "core/json/parser.h"
#include "core/report/markdown_text.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace reports_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

constexpr std::string_view hostile =
    R"(<script>&`|``` @name [l](http://x) \u001b[31m\u0000\u202e\n::error::x ##[error]y)";

/// With hostile text in a value, a line, a key, an address, a variable's name and the file's name.
Report hostileReport() {
    const auto plan = [](const std::string& tag) {
        const std::string text = concat(hostile, tag);
        const std::string values = concat("{'v':'", replaced(text, "\\n", ""), "','lines':'a\\n", text, "','m':{'",
                                          hostile, "':'", tag, "'}}");
        return planOf({at(concat("::x.a[\\'", hostile, "\\']"), creating(values))},
                      concat("'::warning::k':'", tag, "','variables':{'", hostile, "':{'value':'", tag, "'}}"));
    };
    const std::string name = "<script>\x1b\n::error::`@name \xff.json";
    return explain({loadPlan(sourceFromBytes(name, plan("1"))), loadPlan(sourceFromBytes(name, plan("2")))},
                   {.strictFingerprint = true});
}

Report manyChanges(std::size_t count) {
    const auto plan = [&](const std::string& value) {
        std::vector<Entry> entries;
        entries.reserve(count + 1);
        for (std::size_t i = 0; i < count; ++i) {
            entries.push_back(at(concat("t.a[", std::to_string(i), "]"),
                                 creating("{'v':'" + value + std::to_string(i) + std::string(100, 'x') + "'}")));
        }
        entries.push_back({"t.z", value == "a" ? "'no-op'" : "'delete'", "{}"});
        return planOf(entries);
    };
    return compare(plan("a"), plan("b"));
}

} // namespace

class TestReports : public QObject {
    Q_OBJECT

private slots:
    void nothingReachesATerminalOrARunner() {
        for (const Format format : {Format::Text, Format::Json, Format::Markdown, Format::Html}) {
            const std::string text = render(hostileReport(), format);
            QVERIFY(
                std::ranges::none_of(text, [](char c) { return c != '\n' && static_cast<unsigned char>(c) < ' '; }));
            QVERIFY(!QString::fromStdString(text).contains(QChar(0x202E)));
            VERIFY_LACKS(text, "\xff");
            VERIFY_LACKS(text, "##[");
            QVERIFY(std::ranges::none_of(split(text, '\n'),
                                         [](std::string_view line) { return trimmed(line).starts_with("::"); }));
        }
    }

    void htmlHasNoMarkupFromAPlanAndLoadsNothing() {
        const std::string html = render(hostileReport(), Format::Html);
        VERIFY_HAS(html, "&lt;script&gt;&amp;");
        for (const char* active : {"<script", "src=", "href=", "url(", "@import"}) {
            VERIFY_LACKS(html, active);
        }
    }

    void markdownHasPlanTextOnlyInCode() {
        QString prose = QString::fromStdString(render(hostileReport(), Format::Markdown));
        QVERIFY(prose.contains(u"@name"));
        prose.remove(
            QRegularExpression(QStringLiteral("^  (`{3,})diff\n.*?^  \\1\n"),
                               QRegularExpression::MultilineOption | QRegularExpression::DotMatchesEverythingOption));
        prose.remove(QRegularExpression(QStringLiteral("(?<!`)(`+)(?!`).*?(?<!`)\\1(?!`)")));
        for (const char* active : {"@", "<", "|", "http", "[", "`"}) {
            VERIFY_LACKS(prose.toStdString(), active);
        }
    }

    void proseKeepsPlainWordsPlain() {
        COMPARE_TEXT(safeProse("was update, now replace (create first), because a_b and x[0] changed."),
                     "was update, now replace (create first), because `a_b` and `x[0]` changed.");
        COMPARE_TEXT(safeProse("ping @me #1 www.x.org `"), "ping `` @me #1 www.x.org ` ``");
    }

    void markdownFitsACommentAndSaysWhatItLeftOut() {
        const Report report = manyChanges(1500);
        const std::string fitted = render(report, Format::Markdown);
        QVERIFY(fitted.size() < githubCommentLimit && fitted.size() > githubCommentLimit - 2000);
        VERIFY_HAS(fitted, "`t.z`**: no change │ delete");
        VERIFY_HAS(fitted, "least important of 1,502 rows, and the details of");
        VERIFY_LACKS(render(report, Format::Markdown, {.sizeLimit = 0}), "Left out");
    }

    void textSaysWhatItLeftOut() {
        const Report report = manyChanges(1200);
        const std::string text = render(report, Format::Text);
        VERIFY_HAS(text, "t.z: no change │ delete");
        VERIFY_HAS(text, " more rows left out for length; --all shows them");
        VERIFY_LACKS(text, "t.a[1199]");
        VERIFY_HAS(render(report, Format::Text, {.everyRow = true}), "t.a[1199]");
    }

    void colourIsOnlyColour() {
        const Report report = hostileReport();
        QString coloured = QString::fromStdString(render(report, Format::Text, {.colour = true}));
        QVERIFY(coloured.contains(u"\x1b[31m"));
        COMPARE_TEXT(coloured.remove(QRegularExpression(QStringLiteral("\x1b\\[\\d+m"))).toStdString(),
                     render(report, Format::Text));
    }

    void everyFormatHasTheVerdictAndBothFingerprints() {
        const Report report = manyChanges(1);
        for (const Format format : {Format::Text, Format::Json, Format::Markdown, Format::Html}) {
            const std::string text = render(report, format);
            COMPARE_TEXT(render(manyChanges(1), format), text);
            VERIFY_HAS(text, "Planned changes differ: 2 resources, 1 newly destroyed.");
            VERIFY_HAS(text, report.plans.left.stableFingerprint);
            VERIFY_HAS(text, report.plans.right.stableFingerprint);
        }
    }

    void jsonFollowsItsSchema() {
        const QString validator = QStandardPaths::findExecutable(QStringLiteral("jsonschema"));
        if (validator.isEmpty()) {
            QSKIP("jsonschema (python3-jsonschema) is not installed");
        }
        const Scratch scratch;
        const auto validate = [&](const std::vector<std::string>& reports) {
            QStringList arguments;
            for (const std::string& report : reports) {
                arguments << QStringLiteral("-i")
                          << QString::fromStdString(scratch.write(std::to_string(arguments.size()), report));
            }
            QProcess process;
            process.start(validator, arguments << QString::fromStdString(testFile("../docs/report.schema.json")));
            process.waitForFinished(-1);
            return process.exitCode() == 0 ? "valid" : process.readAllStandardError().toStdString();
        };
        std::vector<std::string> reports{
            render(hostileReport(), Format::Json),
            render(describe(load(planOf({creating("{'v':1}")})), {.strictFingerprint = true}), Format::Json)};
        for (const std::filesystem::path& folder : allCases()) {
            reports.push_back(
                render(compare(readFile(folder / "left.json"), readFile(folder / "right.json")), Format::Json));
        }
        for (const auto& [left, right] :
             {std::pair{"units/left", "units/right"}, {"saved/tf-modes/left.tfplan", "saved/tf-target/right.tfplan"}}) {
            reports.push_back(runCli({"diff", testFile(left), testFile(right), "--direct", "--format", "json"}).out);
        }
        COMPARE_TEXT(validate(reports), "valid");
        VERIFY_HAS(validate({replaced(reports.front(), "\"label\"", "\"title\"")}), "'label' is a required property");
    }
};

const plandiff::testing::Suite<TestReports> suite("reports");

} // namespace reports_suite

#include "tst_reports.moc"
