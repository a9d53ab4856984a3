// The `forbidden` list of a rules file, in every command that takes one.
#include "core/gate/approval.h"
#include "core/risks/forbidden.h"
#include "core/rules/rules_file.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/suite.h"

namespace forbidden_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

/// `fields` are the members of one rule beside its reason, as YAML on one line.
std::string forbidding(const std::string& fields) {
    return concat("version: 1\nforbidden:\n  - {", fields, ", reason: Ask the data team}\n");
}

RulesPtr rulesFrom(const std::string& text) {
    return loadRules(sourceFromBytes("rules.yaml", text));
}

std::string busyPlan() {
    return planOf({{"t.gone", "'delete'", "{'v':'a-value'}"},
                   {"t.idle", "'no-op'", "{}", "{}"},
                   {"t.replaced", "'create','delete'", "{}", "{}"},
                   {"t.replaced", "'delete'", "{}", "null", "", "'deposed':'00000001'"},
                   {"module.scratch.t.moved", "'forget'", "{}", "null", "", "'previous_address':'t.kept'"}},
                  "'action_invocations':[{'address':'action.a.b'}]");
}

/// A table is destroyed, another has its deletion protection on, and a policy is not known yet.
std::string riskyPlan() {
    return planOf(
        {{"aws_dynamodb_table.orders", "'delete'", "{'name':'orders'}"},
         {"aws_dynamodb_table.locked", "'delete'", "{'name':'locked','deletion_protection_enabled':true}"},
         at("aws_db_instance.main", updating("{'backup_retention_period':7}", "{'backup_retention_period':0}")),
         at("aws_iam_policy.later", creating("{}", "'after_unknown':{'policy':true}"))});
}

std::string breachesIn(const std::string& plan, const std::string& fields) {
    std::string found;
    for (const Breach& breach : findBreaches(load(plan)->plan(), *rulesFrom(forbidding(fields)))) {
        found += concat(breach.what, " ", breach.address, ";");
    }
    return found;
}

} // namespace

class TestForbidden : public QObject {
    Q_OBJECT

private slots:
    void aRuleForABlockCoversItsInstances() {
        const std::string plan = planOf({{"module.m[0].t.a[1]", "'delete'", "{}"}, {"t.b[0]", "'delete'", "{}"}});
        COMPARE_TEXT(breachesIn(plan, "address: module.m.t.a, action: delete"), "delete module.m[0].t.a[1];");
        COMPARE_TEXT(breachesIn(plan, "address: 't.b[1]', action: delete"), "");
        COMPARE_TEXT(breachesIn(plan, "address: t.b, except: ['t.b[0]'], action: delete"), "");
        COMPARE_TEXT(breachesIn(plan, "address: 't.*', except: [t.b], action: delete"), "delete t.b[0];");
    }

    void breaches_data() {
        addTextRows({
            {"a replacement is a delete", "address: '*', action: [delete]", "delete t.gone;delete t.replaced;"},
            {"and a create", "address: '*', action: create", "create t.replaced;"},
            {"another address", "address: 'u.*', action: [delete]", ""},
            {"another action", "address: '*', action: [update]", ""},
            {"an exception", "address: '*', action: delete, except: ['x.y', '*.gone']", "delete t.replaced;"},
            {"the address before a move", "address: t.kept, action: forget", "forget module.scratch.t.moved;"},
            {"a move into an exception", "address: '*', action: forget, except: 'module.scratch.*'",
             "forget module.scratch.t.moved;"},
            {"an invocation", "address: 'action.*', action: invoke", "invoke action.a.b;"},
        });
    }

    void breaches() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        COMPARE_TEXT(breachesIn(busyPlan(), input), expected);
    }

    void risks_data() {
        addTextRows({
            {"data", "address: '*', risk: data, except: '*.locked'", "data aws_dynamodb_table.orders;"},
            {"two kinds", "address: '*', risk: [protection, blocked]",
             "protection aws_db_instance.main;blocked aws_dynamodb_table.locked;"},
            {"what cannot be judged yet", "address: '*', risk: access", ""},
            {"elsewhere", "address: 'module.*', risk: data", ""},
        });
    }

    void risks() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        COMPARE_TEXT(breachesIn(riskyPlan(), input), expected);
    }

    void aDroppedPreventDestroyShowsBesideTheEarlierPlan() {
        const PlanPtr json = load(planOf({keeping("{}")}));
        const SavedFacts on{
            .files = {{"", "main.tf", "resource \"t\" \"a\" {\n  lifecycle {\n    prevent_destroy = true\n  }\n}\n"}}};
        const SavedFacts off{.files = {{"", "main.tf", "resource \"t\" \"a\" {\n}\n"}}};
        const Plan guarded(json->plan().root(), {}, &on);
        const Plan unguarded(json->plan().root(), {}, &off);
        const RulesPtr rules = rulesFrom(forbidding("address: t.a, risk: protection"));
        QCOMPARE(findBreaches(unguarded, *rules, &guarded).size(), std::size_t{1});
        QVERIFY(findBreaches(unguarded, *rules).empty());

        const auto saved = [](const SavedFacts& facts) {
            return std::make_shared<const NormalizedPlan>(
                readPlanInput(sourceFromBytes("plan", planOf({keeping("{}")})), {}),
                std::make_shared<SavedFacts>(facts));
        };
        QCOMPARE(explain({saved(on), saved(off)}, {.rules = rules}).forbidden.size(), std::size_t{1});
    }

    void anExpectedRuleHidesNoRisk() {
        const Scratch scratch;
        const std::string rules =
            scratch.write("rules.yaml", forbidding("address: '*', risk: protection") +
                                            "expected: [{address: '*', path: backup_retention_period, reason: r}]\n");
        const std::string approved = scratch.write("approved", replaced(riskyPlan(), "period\":0", "period\":14"));
        const std::string cut = scratch.write("cut", riskyPlan());
        const std::string receipt = scratch.path("receipt");
        QCOMPARE(runCli({"approve", approved, "--source", "r", "--rules", rules, "-o", receipt}).status, 0);
        QCOMPARE(runCli({"diff", cut, approved, "--rules", rules}).status, 0);
        for (const CliResult& result :
             {runCli({"verify", cut, "--source", "r", "--rules", rules, "--receipt", receipt}),
              runCli({"diff", approved, cut, "--rules", rules}), runCli({"show", cut, "--rules", rules})}) {
            QCOMPARE(result.status, 1);
            VERIFY_HAS(result.out + result.err, "The risk protection is forbidden for aws_db_instance.main");
        }
    }

    void aFolderIsRefusedForOneUnitThoughItIsTheSameOnBothSides() {
        const Scratch scratch;
        std::filesystem::create_directory(scratch.path("units"));
        scratch.write("units/calm.json", planOf({}));
        scratch.write("units/risky.json", riskyPlan());
        const std::string rules = scratch.write("rules.yaml", forbidding("address: '*.orders', risk: data"));
        const std::string units = scratch.path("units");
        for (const CliResult& result : {runCli({"approve", units, "--source", "r", "--rules", rules, "-o", "-"}),
                                        runCli({"diff", units, units, "--rules", rules})}) {
            QCOMPARE(result.status, 1);
            for (const char* words : {"risky.json", "aws_dynamodb_table.orders", "Ask the data team"}) {
                VERIFY_HAS(result.out + result.err, words);
            }
        }
        const std::string report = runCli({"diff", units, units, "--rules", rules}).out;
        VERIFY_HAS(report, "aws_dynamodb_table.orders in risky.json");
        QVERIFY(report.starts_with("✖ The rules forbid this. "));
    }

    void everyCommandRefusesByNameAndWithTheReason() {
        const Scratch scratch;
        const std::string rules = scratch.write("rules.yaml", forbidding("address: t.gone, action: delete"));
        const std::string busy = scratch.write("busy", busyPlan());
        const std::string calm = scratch.write("calm", planOf({}));
        const std::string receipt = scratch.path("receipt");
        QCOMPARE(runCli({"approve", calm, "--source", "r", "--rules", rules, "-o", receipt}).status, 0);
        QCOMPARE(runCli({"verify", calm, "--source", "r", "--rules", rules, "--receipt", receipt}).status, 0);
        QCOMPARE(runCli({"show", calm, "--rules", rules}).status, 0);
        QCOMPARE(runCli({"diff", busy, calm, "--rules", rules}).out.find("Ask the"), std::string::npos);
        for (std::vector<std::string> command : {std::vector<std::string>{"show", busy},
                                                 {"diff", busy, busy, "--fail-on", "new"},
                                                 {"approve", busy, "--source", "r", "-o", "-"},
                                                 {"verify", busy, "--source", "r", "--receipt", receipt}}) {
            command.insert(command.end(), {"--rules", rules});
            const CliResult result = runCli(command);
            QCOMPARE(result.status, 1);
            VERIFY_HAS(result.out + result.err, "t.gone");
            VERIFY_HAS(result.out + result.err, "Ask the data team");
            VERIFY_LACKS(result.err, "a-value");
        }
    }

    void aReceiptBindsEveryList() {
        const PlanPtr plan = load(planOf({}));
        std::set<std::string> receipts;
        const std::vector<std::string> files{"version: 1\n",
                                             "version: 1\nexpected: [{address: var.a, reason: r}]",
                                             "version: 1\nsecret: [{address: var.a, reason: r}]",
                                             "version: 1\npublic: [{address: var.a, reason: r}]",
                                             forbidding("address: a, action: delete"),
                                             forbidding("address: b, action: delete"),
                                             forbidding("address: a, action: [delete, forget]"),
                                             forbidding("address: a, action: delete, except: b"),
                                             forbidding("address: a, risk: data"),
                                             forbidding("address: a, risk: access")};
        for (const std::string& file : files) {
            receipts.insert(approve(*plan, {.source = "r", .rules = rulesFrom(file)}).receipt);
        }
        QCOMPARE(receipts.size(), files.size());
        QVERIFY(receipts.contains(
            approve(*plan, {.source = "r", .rules = rulesFrom(files[1] + "\nforbidden: []\nsecret:\n")}).receipt));
    }
};

const plandiff::testing::Suite<TestForbidden> suite("forbidden");

} // namespace forbidden_suite

#include "tst_forbidden.moc"
