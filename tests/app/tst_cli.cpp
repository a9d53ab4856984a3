#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

namespace cli_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::vector<std::string> diffOf(const std::string& name, const std::vector<std::string>& more = {}) {
    std::vector<std::string> words{"diff", testFile("cases/" + name + "/left.json"),
                                   testFile("cases/" + name + "/right.json")};
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

} // namespace

class TestCli : public QObject {
    Q_OBJECT

private slots:
    // The exit status by default, and then with --fail-on changes, context and callouts.
    void exitStatus_data() {
        addTextRows({
            {"identical", "replan-timestamp-only", "0000"},
            {"order only", "hint-order-only", "0000"},
            {"a callout alone", "flip-same-plan-twice", "0001"},
            {"context", "check-status-changed", "1011"},
            {"changes", "variable-changed", "1111"},
        });
    }

    void exitStatus() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        std::string statuses = std::to_string(runCli(diffOf(input)).status);
        for (const char* level : {"changes", "context", "callouts"}) {
            statuses += std::to_string(runCli(diffOf(input, {"--fail-on", level})).status);
        }
        COMPARE_TEXT(statuses, expected);
    }

    void trouble_data() {
        addTextRows({
            {"no command", "", "no command was given"},
            {"an unknown command", "compare", "\"compare\" is not a command"},
            {"one plan", "diff @", "RIGHT is required. See `plandiff-cli diff --help`"},
            {"a format", "diff @ @ --format pdf", "--format takes one of text, json, markdown, html"},
            {"a scheme", "fingerprint @ --scheme stable9", "stable1, strict1"},
            {"a missing file", "diff @ missing.json", "missing.json: cannot be read"},
            {"standard input twice", "diff - -", "only once"},
            {"a plan as the schema", "diff @ @ --schema @", "is not a provider schema"},
            {"a missing folder", "diff @ @ -o /no/such/folder/report", "cannot be written"},
        });
    }

    void trouble() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        std::vector<std::string> words;
        for (const std::string_view word : input.empty() ? std::vector<std::string_view>() : split(input, ' ')) {
            words.push_back(word == "@" ? testFile("cases/empty-plan/left.json").string() : std::string(word));
        }
        const CliResult result = runCli(words);
        QCOMPARE(result.status, 2);
        COMPARE_TEXT(result.out, "");
        VERIFY_HAS(result.err, expected);
    }

    void helpAndVersion() {
        VERIFY_HAS(runCli({"--help"}).out, "Examples:\n  plandiff-cli diff");
        VERIFY_HAS(runCli({"verify", "--help"}).out, "--receipt");
        COMPARE_TEXT(runCli({"--version"}).out, "plandiff-cli " PLANDIFF_VERSION "\n");
    }

    void planCommands() {
        const std::string plan = planOf({creating("{'password':'hunter2'}")}, "'errored':true");
        const std::string print = load(plan)->fingerprint().text();
        COMPARE_TEXT(runCli({"fingerprint", "-"}, plan).out, print + "\n");
        COMPARE_TEXT(runCli({"summary", "-"}, plan).out, print + "\n1 create\nerrored: planning stopped early\n");
        COMPARE_TEXT(runCli({"canonical", "-"}, R"({"timestamp":1, "planned_values":{"b":1.0,"a":2}})").out,
                     R"({"planned_values":{"a":2,"b":1}})");
    }

    void skippedLinesAreCountedAndNotEchoed() {
        const CliResult result = runCli({"fingerprint", "-"}, "::debug::hunter2\n" + planOf({}));
        QCOMPARE(result.status, 0);
        COMPARE_TEXT(result.err, "plandiff-cli: standard input: skipped 1 log line.\n");
    }

    void aReportNeverOverwritesAnInput() {
        const Scratch scratch;
        const std::string plan = scratch.write("plan.json", planOf({}));
        std::filesystem::create_symlink(plan, scratch.path("link"));
        std::filesystem::create_hard_link(plan, scratch.path("twin"));
        for (const std::string& target :
             {plan, scratch.path("link"), scratch.path("twin"), scratch.path("./plan.json")}) {
            VERIFY_HAS(runCli({"diff", plan, plan, "-o", target}).err, "is one of the inputs");
        }
        VERIFY_HAS(runInShell(R"("$0" approve - --source r -o "$1" < "$1")", plan).err, "is one of the inputs");
        COMPARE_TEXT(readFile(plan), planOf({}));
    }

    void replacingAReportKeepsItsPermissions() {
        const Scratch scratch;
        const auto ownerOnly = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
        std::filesystem::permissions(scratch.write("report", "old"), ownerOnly);
        COMPARE_TEXT(runCli(diffOf("variable-changed", {"-o", scratch.path("report")})).out, "");
        COMPARE_TEXT(readFile(scratch.path("report")), runCli(diffOf("variable-changed")).out);
        QVERIFY(std::filesystem::status(scratch.path("report")).permissions() == ownerOnly);
    }

    void aFullDiskLeavesTheOldReport() {
        const Scratch scratch;
        scratch.write("plan", planOf({}));
        scratch.write("report", "old");
        const CliResult result =
            runInShell(R"(cd "$1"; ulimit -f 1; "$0" diff plan plan --format html -o report)", scratch.path());
        QCOMPARE(result.status, 2);
        VERIFY_HAS(result.err, "report: cannot be written");
        COMPARE_TEXT(readFile(scratch.path("report")), "old");
        QCOMPARE(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 2);
        QCOMPARE(runInShell(R"("$0" fingerprint "$1" > /dev/full)", scratch.path("plan")).status, 2);
    }

    void pipesAndOddNamesWorkInAnyLocale() {
        const Scratch scratch;
        scratch.write("plän 1.json", planOf({}));
        const CliResult result =
            runInShell(R"(LC_ALL=C "$0" diff <(sleep 0.1; cat "$1"/pl*) "$1"/pl*)", scratch.path());
        QCOMPARE(result.status, 0);
        VERIFY_HAS(result.out, "plän 1.json");
    }

    void runningOutOfMemoryIsAMessage() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        QSKIP("a sanitizer cannot start under a cap on memory");
#endif
        const CliResult result =
            runInShell(R"(ulimit -v 200000; { echo '['; yes '0,' | head -c 100000000; } | "$0" fingerprint -)", "");
        QCOMPARE(result.status, 2);
        VERIFY_HAS(result.err, "standard input: ran out of memory. plandiff had used ");
        VERIFY_LACKS(result.err, "used 0 MiB");
    }
};

const plandiff::testing::Suite<TestCli> suite("cli");

} // namespace cli_suite

#include "tst_cli.moc"
