// Saved plans, with scripts standing in for the tools. tst_real_tool runs the real ones.
#include "app/convert/show_failure.h"
#include "app/convert/show_json.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/suite.h"

#include <csignal>

namespace convert_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::string savedPlan() {
    return testFile("inputs/terraform-1.15.5.tfplan");
}

std::string printing(const std::string& sample) {
    return "exec /bin/cat '" + testFile("inputs/" + sample).string() + "'\n";
}

/// What the real tool printed in that situation.
std::string realErrors(const std::string& heading) {
    const std::string all = readFile(testFile("inputs/show-json-errors.txt"));
    const std::size_t start = all.find('\n', all.find("## " + heading));
    return all.substr(start, all.find("\n## ", start) - start);
}

bool isRunning(const std::string& processId) {
    const std::string status = readFile("/proc/" + std::string(trimmed(processId)) + "/stat");
    return !status.empty() && !contains(status, ") Z");
}

} // namespace

class TestConvert : public QObject {
    Q_OBJECT

private slots:
    void init() { m_path = qgetenv("PATH"); }
    void cleanup() { qputenv("PATH", m_path); }

    void runsTheToolInTheFolderWithNoShell() {
        const Scratch scratch;
        const std::string tool =
            scratch.writeProgram("my tool", "printf '%s\\n' \"$CHECKPOINT_DISABLE\" \"$@\" > call\n" +
                                                printing("terraform-1.15.5.tfplan.json"));
        const std::string plan = scratch.write("a $(b); c.json", readFile(savedPlan()));
        const CliResult result = runCli(
            {"diff", plan, testFile("inputs/terraform-1.15.5.tfplan.json"), "--tool", tool, "--chdir", scratch.path()});
        VERIFY_HAS(result.out, "identical");
        COMPARE_TEXT(readFile(scratch.path("call")), "1\nshow\n-json\n-no-color\n" + plan + "\n");
    }

    void aPipedPlanReachesTheTool() {
        const Scratch scratch;
        const std::string tool = scratch.writeProgram("tool", "cmp \"$4\" '" + savedPlan() + "' || exit 1\n" +
                                                                  printing("terraform-1.15.5.tfplan.json"));
        QCOMPARE(runCli({"summary", "-", "--tool", tool}, readFile(savedPlan())).status, 0);
    }

    void theOtherToolIsTriedOnAVersionMismatch() {
        const Scratch scratch;
        scratch.writeProgram("terraform",
                             "echo 'plan file was created by Terraform 1.11.5, but this is 1.15.5' >&2; exit 1");
        qputenv("PATH", scratch.path().c_str());
        VERIFY_HAS(runCli({"summary", savedPlan()}).err,
                   "was saved by version 1.11.5, and terraform is version 1.15.5");
        scratch.writeProgram("tofu", printing("tofu-1.11.5.tfplan.json"));
        QCOMPARE(runCli({"summary", savedPlan()}).status, 0);
    }

    void whatIsMissingIsNamed() {
        const Scratch scratch;
        const std::string showsState = scratch.writeProgram("state", printing("state-show.json"));
        qputenv("PATH", scratch.path().c_str());
        VERIFY_HAS(runCli({"summary", savedPlan()}).err, "neither terraform nor tofu is on PATH");
        VERIFY_HAS(runCli({"summary", savedPlan(), "--tool", "nope"}).err, "the tool nope was not found");
        VERIFY_HAS(runCli({"summary", savedPlan(), "--chdir", scratch.path("nope")}).err, "which is not a folder");
        VERIFY_HAS(runCli({"summary", savedPlan(), "--tool", showsState}).err, "is state, not a plan");
        VERIFY_HAS(runCli({"summary", testFile("inputs/tofu-1.11.5-encrypted.tfplan")}).err, "TF_ENCRYPTION");
    }

    void realFailures_data() {
        addTextRows({
            {"an older Terraform", "plan made by terraform 1.15.5 [terraform-1.5.7]",
             "saved by version 1.15.5, and tool is version 1.5.7"},
            {"OpenTofu", "plan made by terraform 1.15.5 [tofu-1.11.5]", "choose Terraform or OpenTofu 1.15.5"},
            {"no key", "encrypted plan, no key [tofu", "TF_ENCRYPTION"},
            {"no providers", "plan using a provider, empty directory [terraform", "Run `tool init` there"},
            {"no .terraform", "lock file kept, .terraform missing [tofu", "Run `tool init` there"},
            {"broken configuration", "broken .tf file in the directory [tofu", "Run `tool validate` there"},
            {"a const variable", "a `const` variable", "Set TF_VAR_mod "},
            {"a passphrase in a variable", "an encryption passphrase", "Set TF_VAR_phrase "},
            {"anything else", "already a JSON plan", "Run that command in here to see why"},
        });
    }

    void realFailures() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::string message = explainShowFailure("x", "tool", "here", realErrors(input)).error.what();
        VERIFY_HAS(message, expected);
        VERIFY_LACKS(message, "this is not HCL");
    }

    void cancellingEndsTheToolAndItsChildren() {
        const Scratch scratch;
        const std::string tool = scratch.writeProgram("tool", "sleep 600 &\necho $! > draft; mv draft child; wait");
        const Job job{.isCancelled = [&] { return std::filesystem::exists(scratch.path("child")); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 loadPlan(readSource(savedPlan()), {showJsonConverter({tool, scratch.path()}), job}));
        QTRY_VERIFY(!isRunning(readFile(scratch.path("child"))));
    }

private:
    QByteArray m_path;
};

const plandiff::testing::Suite<TestConvert> suite("convert");

} // namespace convert_suite

#include "tst_convert.moc"
