// What surrounds a comparison: where its output goes, the tool that it starts, and files that move under it.
#include "core/platform/process.h"
#include "tests/support/checks.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <pthread.h>

namespace faults_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::string saved() {
    return testFile("inputs/terraform-1.15.5.tfplan");
}

std::string shown() {
    return saved() + ".json";
}

/// The script runs in `scratch`, with $saved and $shown set.
CliResult runIn(const Scratch& scratch, const std::string& script) {
    return runInShell(concat("cd \"$1\"; saved='", saved(), "'; shown=$saved.json\n", script), scratch.path());
}

} // namespace

class TestFaults : public QObject {
    Q_OBJECT

private slots:
    void aLogThatIsOpenIsAppendedTo() {
        const Scratch scratch;
        scratch.write("log", "earlier\n");
        runIn(scratch, R"("$0" diff "$shown" "$shown" -o /dev/stdout >>log; "$0" show "$shown" -o /dev/fd/3 3>>log)");
        const std::string log = readFile(scratch.path("log"));
        QVERIFY(log.starts_with("earlier\n"));
        QCOMPARE(std::ranges::count_if(split(log, '\n'), [](auto line) { return contains(line, "stable1:"); }), 3);
    }

    void aReceiptOnStandardOutputIsAlone() {
        const Scratch scratch;
        runIn(scratch, R"("$0" approve "$shown" --source r -o /dev/stdout >receipt)");
        COMPARE_TEXT(readFile(scratch.path("receipt")), runCli({"approve", shown(), "--source", "r", "-o", "-"}).out);
    }

    void aDanglingLinkIsFollowed() {
        const Scratch scratch;
        std::filesystem::create_symlink("report", scratch.path("link"));
        QCOMPARE(runCli({"diff", shown(), shown(), "-o", scratch.path("link")}).status, 0);
        QVERIFY(std::filesystem::is_symlink(scratch.path("link")));
        VERIFY_HAS(readFile(scratch.path("report")), "identical");
    }

    void aSignalEndsTheToolAndItsProviders_data() {
        addTextRows({{"Ctrl+C", "INT", "130"}, {"SIGTERM", "TERM", "143"}, {"SIGHUP", "HUP", "129"}});
    }

    void aSignalEndsTheToolAndItsProviders() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const Scratch scratch;
        // The tool signals plandiff once its provider runs, and the provider holds the pipe open while it lives.
        // It is not given $PPID, which is init if plandiff has crashed.
        scratch.writeProgram("tool",
                             concat("(sleep 20; echo alive) >pipe &\nsleep 0.2; kill -", input, " $PLANDIFF; wait"));
        COMPARE_TEXT(runIn(scratch, R"(mkfifo pipe; cat pipe &
            (exec env --default-signal PLANDIFF=$BASHPID "$0" fingerprint "$saved" --tool ./tool)
            status=$?; wait; echo $status)")
                         .out,
                     expected + "\n");
    }

    void aFloodOnStandardErrorIsNotKept() {
        const Scratch scratch;
        const std::string tool = scratch.writeProgram("tool", "yes Error | head -c 50000000 >&2; echo done");
        const platform::Outcome outcome = platform::runCommand({.program = tool, .mostOutput = 100}, {});
        COMPARE_TEXT(outcome.output.view(), "done\n");
        QVERIFY(outcome.errors.size() < 2000000);
    }

    void theProgramBesideAWrapperIsRun() {
        const Scratch scratch;
        scratch.writeProgram("tofu", "echo wrapped >outputs");
        scratch.writeProgram(
            "tofu-bin", concat("echo \"$GITHUB_OUTPUT$TF_CLI_ARGS$TF_CLI_ARGS_show\" >outputs; cat '", shown(), "'"));
        COMPARE_TEXT(runIn(scratch, R"(export GITHUB_OUTPUT=outputs TF_CLI_ARGS=-input=false TF_CLI_ARGS_show=-x
            "$0" fingerprint - --tool ./tofu <"$saved")")
                         .out,
                     runCli({"fingerprint", shown()}).out);
        COMPARE_TEXT(readFile(scratch.path("outputs")), "\n");
    }

    void aFileThatIsRewrittenIsReadAgainOrRefused() {
        const Scratch scratch;
        const std::string path = scratch.write("plan", "first");
        int polls = 0;
        const auto rewritingAt = [&](const std::function<bool(int)>& isTime) {
            polls = 0;
            return Job{.isCancelled = [&, isTime] {
                if (isTime(++polls)) {
                    writeFile(path, std::string(polls, 'x'));
                }
                return false;
            }};
        };
        // The second poll comes once the first bytes have been read.
        COMPARE_TEXT(readSource(path, rewritingAt([](int poll) { return poll == 2; })).bytes->view(), "xx");
        writeFile(path, std::string(1000, 'y'));
        VERIFY_HAS(errorOf([&] {
                       readSource(path, {.isCancelled = [&] {
                                      std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) +
                                                                                 std::chrono::seconds(1));
                                      return false;
                                  }});
                   }),
                   "keeps changing while it is read");
    }

    void aLargePlanIsReadInPlace() {
        const Scratch scratch;
        // At a whole number of pages, nothing of the file follows its last byte.
        for (const std::size_t size : {std::size_t{2} << 20U, (std::size_t{2} << 20U) + 1}) {
            const std::string plan(trimmed(readFile(shown())));
            const std::string large = scratch.write("large", std::string(size - plan.size(), ' ') + plan);
            VERIFY_HAS(runCli({"diff", large, shown()}).out, "identical");
            scratch.write("large", std::string(size - 2, ' ') + "{\"");
            VERIFY_HAS(runCli({"show", large}).err, "truncated");
        }
    }

    void aLargePlanThatChangesMeanwhileGivesNoReport_data() {
        addTextRows({{"overwritten", "printf ' ' 1<>large", "while it was read"},
                     {"extended", "echo >>large", "while it was read"},
                     {"emptied", ": >large", "while it was read"}});
    }

    void aLargePlanThatChangesMeanwhileGivesNoReport() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const Scratch scratch;
        scratch.write("large", std::string(std::size_t{2} << 20U, ' ') + readFile(shown()));
        // The other plan comes through a pipe, which holds the comparison up until the large one has been changed.
        const CliResult result =
            runIn(scratch, concat(R"(touch -d yesterday large; mkfifo other
            "$0" diff large other & for try in $(seq 500); do grep -q /large /proc/$!/maps && break; sleep 0.02; done
            )",
                                  input, R"(; timeout 2 sh -c 'cat "$0" >other' "$shown"; wait $!)"));
        QCOMPARE(result.status, 2);
        COMPARE_TEXT(result.out, "");
        VERIFY_HAS(result.err, expected);
    }

    void noLineOfAReportIsALogCommand() {
        const auto plan = [](const std::string& end) {
            return planOf({creating("{'text':'a\\n\\u3000::notice::x\\n\\u00a0::error::y\\n" + end + "\\n'}")});
        };
        const Report report = compare(plan("one"), plan("two"));
        for (const Format format : {Format::Text, Format::Markdown}) {
            const QString text = QString::fromStdString(render(report, format));
            QVERIFY(text.contains(u"error"));
            for (const QString& line : text.split(u'\n')) {
                QVERIFY2(!line.trimmed().startsWith(u"::"), qPrintable(line));
            }
        }
    }

    void deepValuesFitWhereThreadsHaveLittleStack() {
        const auto nested = [](std::string value) {
            for (int level = 0; level < 240; ++level) {
                value = concat("{'a':[", value, "]}");
            }
            return value;
        };
        pthread_attr_t usual{};
        pthread_attr_t small{};
        pthread_getattr_default_np(&usual);
        pthread_attr_init(&small);
        pthread_attr_setstacksize(&small, std::size_t{256} << 10U);
        QCOMPARE(pthread_setattr_default_np(&small), 0);
        const auto plan = [&](const char* from, const char* to) {
            const Entry entry = updating(nested(from), nested(to));
            return planOf({entry, at("t.b", entry)});
        };
        const Report report = compare(plan("1", "2"), plan("1", "3"));
        pthread_setattr_default_np(&usual);
        VERIFY_HAS(render(report, Format::Text), "1 → 3");
    }

    void manyHugeNumbersAreRefused() {
        const std::string numbers = join(std::vector<std::string>(200000, "1e1000"), ",");
        VERIFY_HAS(errorOf([&] { load(planOf({}, "'n':[" + numbers + "]")); }), "number");
    }
};

const plandiff::testing::Suite<TestFaults> suite("faults");

} // namespace faults_suite

#include "tst_faults.moc"
