#include "core/gate/approval.h"
#include "core/json/parser.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/json_edit.h"
#include "tests/support/suite.h"

namespace gate_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::string approvedPlan() {
    return planOf({at("t.one", creating("{'v':'hunter2'}")), at("t.two", keeping("{}"))},
                  "'variables':{'n':{'value':1}}");
}

GateTerms keyed() {
    return {.source = "rev", .key = "key"};
}

std::string receiptFor(const GateTerms& terms) {
    return approve(*load(approvedPlan()), terms).receipt;
}

std::string refusalOf(const std::string& plan, const std::string& receipt, const GateTerms& terms) {
    std::string said;
    const std::string trouble =
        errorOf([&] { said = join(verify(*load(plan), sourceFromBytes("receipt", receipt), terms), "\n"); });
    return trouble == "no error" ? said : trouble;
}

} // namespace

class TestGate : public QObject {
    Q_OBJECT

private slots:
    void storedReceiptsStillVerify() {
        const std::string plan = R"({"resource_changes":[{"address":"a.b","change":{"actions":["create"]}}]})";
        COMPARE_TEXT(refusalOf(plan, readFile(testFile("gate/receipts/v1-plain.json")), {.source = "rev"}), "");
        COMPARE_TEXT(refusalOf(plan, readFile(testFile("gate/receipts/v1-keyed.json")), keyed()), "");
        VERIFY_HAS(
            refusalOf(replaced(plan, "create", "update"), readFile(testFile("gate/receipts/v1-keyed.json")), keyed()),
            "Resources that differ: a.b.");
    }

    void aReceiptBindsThePlanAndTheSource() {
        const std::string receipt = receiptFor({.source = "rev"});
        COMPARE_TEXT(refusalOf(approvedPlan(), receipt, {.source = "rev"}), "");
        COMPARE_TEXT(refusalOf(approvedPlan(), receipt, {.source = "other"}),
                     R"(The source revision is "other", but "rev" was approved.)");
        VERIFY_HAS(refusalOf(planOf({}), receipt, {.source = "rev"}), "the approved one had 1 create, 1 no-op");
        VERIFY_HAS(refusalOf(approvedPlan(), receipt, {.source = ""}), "source revision is empty");
    }

    void aReceiptHoldsNoValueOrAddress() {
        for (const char* text : {"hunter2", "t.one", "variables"}) {
            VERIFY_LACKS(receiptFor(keyed()) + receiptFor({.source = "rev"}), text);
        }
        VERIFY_LACKS(receiptFor(keyed()), load(approvedPlan())->fingerprint().hex);
    }

    void aKeyedReceiptNamesWhatDiffers() {
        const std::string said =
            refusalOf(planOf({at("t.one", creating("{'v':'hunter3'}")), at("t.three", keeping("{}"))}),
                      receiptFor(keyed()), keyed());
        VERIFY_HAS(said, "Resources that differ: t.one.\nUntouched resources that are new: t.three.\nThe plan lacks 1 "
                         "approved resource");
        VERIFY_HAS(said, "Sections that are missing: variables.\nSections that differ: resource_changes.");
        VERIFY_LACKS(said, "hunter");
    }

    void keysMustMatch() {
        VERIFY_HAS(refusalOf(approvedPlan(), receiptFor({.source = "rev"}), keyed()), "the receipt is not keyed");
        VERIFY_HAS(refusalOf(approvedPlan(), receiptFor(keyed()), {.source = "rev"}), "is a keyed receipt");
        VERIFY_HAS(refusalOf(approvedPlan(), receiptFor(keyed()), {.source = "rev", .key = "other"}), "another key");
    }

    void anyEditOfAKeyedReceiptIsRefused() {
        const auto receipt = json::parseEmbedded(receiptFor(keyed()));
        COMPARE_TEXT(refusalOf(approvedPlan(), json::canonical(receipt->root()), keyed()), "");
        for (const ValueAt& place : valuesIn(receipt->root())) {
            for (const char* edit : {"", "7", "\"x\"", "[]"}) {
                QVERIFY2(!refusalOf(approvedPlan(), withReplaced(receipt->root(), place.path, edit), keyed()).empty(),
                         formatPath(place.path).c_str());
            }
        }
    }

    void onlyAReceiptOfAKnownVersionIsRead() {
        VERIFY_HAS(refusalOf(approvedPlan(), approvedPlan(), keyed()), "is not a receipt");
        VERIFY_HAS(refusalOf(approvedPlan(),
                             replaced(receiptFor(keyed()), "\"receipt_version\": 1", "\"receipt_version\": 99"),
                             keyed()),
                   "Use a newer plandiff");
    }

    // The input is the plan's actions and what is allowed, with `|` between them.
    void allowedActions_data() {
        addTextRows({
            {"allowed", "'update'|create,update", "0"},
            {"no-op always", "'no-op'|create", "0"},
            {"read always", "'read'|no-op", "0"},
            {"another", "'delete'|create,update", "1"},
            {"half a replacement", "'delete','create'|create", "1"},
            {"a replacement", "'create','delete'|delete,create", "0"},
            {"unfamiliar", "'melt'|create,update,delete,forget", "1"},
            {"none at all", "|create", "1"},
            {"allowing the unfamiliar", "'melt'|melt", "2"},
            {"an unset variable", "'delete'|", "2"},
        });
    }

    void allowedActions() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::string plan = planOf({{.actions = std::string(split(input, '|')[0])}});
        const std::string allow(split(input, '|')[1]);
        const Scratch scratch;
        COMPARE_TEXT(
            std::to_string(
                runCli({"approve", "-", "--source", "r", "--allow", allow, "-o", scratch.path("r")}, plan).status),
            expected);
        QCOMPARE(std::filesystem::exists(scratch.path("r")), expected == "0");
        COMPARE_TEXT(
            std::to_string(
                runCli({"verify", "-", "--allow", allow, "--fingerprint", load(plan)->fingerprint().text()}, plan)
                    .status),
            expected);
    }

    void anInvocationMustBeAllowed() {
        const PlanPtr plan = load(planOf({}, "'action_invocations':[{'address':'action.a.b'}]"));
        COMPARE_TEXT(checkGuards(plan->plan(), std::set<std::string>{"create"}).at(0),
                     "The action invoke is not allowed: action.a.b.");
        QVERIFY(checkGuards(plan->plan(), std::set<std::string>{"invoke"}).empty());
    }

    void anErroredPlanNeverPasses() {
        const PlanPtr plan = load(planOf({}, "'errored':true"));
        QVERIFY(approve(*plan, {.source = "rev"}).receipt.empty());
        VERIFY_HAS(verify(*plan, plan->fingerprint(), {}).at(0), "errored");
    }

    void anErroredPlanIsNeverTheSameAsACleanOne() {
        const Scratch scratch;
        const std::string failed = scratch.write("failed", planOf({}, "'errored':true"));
        for (const char* flag : {"'errored':false", "'complete':true"}) {
            const std::string clean = scratch.write("clean", planOf({}, flag));
            for (const char* level : {"new", "edits", "changes"}) {
                QCOMPARE(runCli({"diff", clean, failed, "--fail-on", level}).status, 1);
                QCOMPARE(runCli({"diff", failed, clean, "--fail-on", level}).status, 1);
            }
            VERIFY_HAS(runCli({"diff", clean, failed}).out, "the right plan errored");
        }
        VERIFY_HAS(runCli({"show", failed}).out, "The plan errored");
        VERIFY_LACKS(runCli({"show", failed}).out, "nothing");
    }

    void aFingerprintNamesItsScheme() {
        const std::string left = testFile("cases/unstable-nested-module-order/left.json");
        const std::string right = testFile("cases/unstable-nested-module-order/right.json");
        QCOMPARE(runCli({"verify", right, "--fingerprint", runCli({"fingerprint", left}).out}).status, 0);
        const CliResult strict =
            runCli({"verify", right, "--fingerprint", runCli({"fingerprint", left, "--scheme", "strict1"}).out});
        QCOMPARE(strict.status, 1);
        VERIFY_HAS(strict.err, "The mere order in which");
    }

    void whatCannotBeCheckedIsTrouble() {
        const Scratch scratch;
        const std::string plan = scratch.write("plan", approvedPlan());
        const std::string key = scratch.write("key", "key");
        const std::string plain = load(approvedPlan())->fingerprint().text();
        const std::string withKey = runCli({"fingerprint", plan, "--key-file", key}).out;
        QCOMPARE(runCli({"verify", plan, "--fingerprint", withKey, "--key-file", key}).status, 0);
        const std::vector<std::vector<std::string>> commands{
            {"verify", plan},
            {"verify", plan, "--fingerprint", ""},
            {"verify", plan, "--fingerprint", withKey},
            {"verify", plan, "--fingerprint", plain, "--key-file", key},
            {"verify", plan, "--fingerprint", plain, "--key-file", ""},
            {"verify", plan, "--fingerprint", plain, "--source", "unchecked"},
            {"verify", plan, "--receipt", scratch.write("receipt", receiptFor({.source = "rev"}))},
            {"fingerprint", plan, "--key-file", scratch.write("blank", "\n")},
        };
        for (const std::vector<std::string>& command : commands) {
            QVERIFY2(runCli(command).status == 2, join(command, " ").c_str());
        }
    }
};

const plandiff::testing::Suite<TestGate> suite("gate");

} // namespace gate_suite

#include "tst_gate.moc"
