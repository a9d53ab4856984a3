// The gate's tolerances: what the schemes of edits, `--fail-on new` and rules let pass, and what they never do.
#include "core/gate/approval.h"
#include "core/json/parser.h"
#include "core/rules/rules_file.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/json_edit.h"
#include "tests/support/suite.h"

#include <random>

namespace edits_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::string noisy(const std::string& side) {
    return readFile(testFile(concat("../resources/examples/noisy-", side, ".json")));
}

RulesPtr rulesOf(const std::vector<Rule>& rules) {
    return loadRules(sourceFromBytes("rules.yaml", rulesAsYaml(rules, "")));
}

std::string refusalOf(const PerSide<PlanPtr>& plans, GateTerms terms, const std::string& laterDay = todayInUtc()) {
    const Source receipt = sourceFromBytes("receipt", approve(*plans.left, terms).receipt);
    terms.today = laterDay;
    return join(verify(*plans.right, receipt, terms), "\n");
}

/// A small stack with one of each thing that an approval is about.
std::string stack() {
    return planOf({at("t.new", creating("{'size':1,'tags':{'a':'b'}}", "'after_unknown':{'id':true}")),
                   at("t.edited", updating("{'id':'e','size':1,'clock':5}", "{'id':'e','size':2,'clock':5}")),
                   {"t.gone", "'delete'", "{'id':'g','clock':5}"},
                   at("t.idle", keeping("{'id':'i','clock':5}"))},
                  "'variables':{'n':{'value':1}},'output_changes':{'o':{'actions':['update'],'before':1,'after':2}},"
                  "'configuration':{'provider_config':{'p':{'expressions':{'region':{'constant_value':'r'}}}},'root_"
                  "module':{'resources':[{'address':'t.edited','mode':'managed','type':'t','provider_config_key':'p','"
                  "expressions':{'size':{'constant_value':2}}}]}}");
}

/// Whether an edit of the value there changes what an apply would do.
bool decidesTheApply(const std::string& path) {
    return std::ranges::any_of(std::array{"variables.n.value", "output_changes.o.after", "*.constant_value",
                                          "resource_changes[*].change.actions[0]", "resource_changes[0].change.after.*",
                                          "resource_changes[1].change.*.size", "resource_changes[1].change.before.id",
                                          "resource_changes[2].change.before.id"},
                               [&](const char* pattern) { return matchesPattern(pattern, path); });
}

std::vector<Path> scalarsIn(json::Value root) {
    std::vector<Path> paths;
    for (const ValueAt& place : valuesIn(root)) {
        if (!place.value.isContainer() && place.value.key() != "format_version") {
            paths.push_back(place.path);
        }
    }
    return paths;
}

} // namespace

class TestEdits : public QObject {
    Q_OBJECT

private slots:
    void fingerprintsArePinned() {
        for (const std::filesystem::path& folder : allCases("field")) {
            const auto pair = json::parseEmbedded(trimmed(readFile(folder / "case.json")));
            for (const Side side : bothSides) {
                const PlanPtr plan = load(readFile(folder / concat(nameOf(side), ".json")));
                for (const Scheme scheme : {Scheme::Edits1, Scheme::Edits2}) {
                    COMPARE_TEXT(plan->fingerprint(scheme).text(),
                                 pair->root()["fingerprints"][nameOf(side)][nameOf(scheme)].text());
                }
            }
        }
    }

    void theCanonicalBytesAreAsDocumented() {
        COMPARE_TEXT(runCli({"canonical", "-", "--scheme", "edits1"},
                            jsonText("{'resource_changes':[{'address':'a.b','change':{'actions':['update'],'before':{'"
                                     "id':'x','n':1,'same':0},'after':{'id':'x','n':2,'same':0}}}]}"))
                         .out,
                     jsonText("{'output_changes':{},'resource_changes':[{'block':null,'entry':{'address':'a.b','change'"
                              ":{'actions':['update'],'edits':{'n':[1,2,false]},'id':'x'}},'provider':null}]}"));
    }

    void noEditThatDecidesTheApplyPasses() {
        const auto approved = json::parseEmbedded(stack());
        const PlanPtr left = load(stack());
        std::mt19937 random(15);
        int checked = 0;
        for (const Path& path : scalarsIn(approved->root())) {
            for (int round = 0; round < 5; ++round) {
                const std::array<std::string, 3> values{std::to_string(10 + (random() % 90)),
                                                        concat("\"v", std::to_string(random()), "\""), "[7]"};
                const PerSide<PlanPtr> plans{
                    left, load(withReplaced(approved->root(), path, values.at(random() % values.size())))};
                const Overview::Edits edits = explain(plans).overview.edits;
                const bool sameFingerprints =
                    left->fingerprint(Scheme::Edits2) == plans.right->fingerprint(Scheme::Edits2);
                QVERIFY2((edits == Overview::Edits::Same) == sameFingerprints, formatPath(path).c_str());
                QVERIFY2(!decidesTheApply(formatPath(path)) || edits == Overview::Edits::Differ,
                         formatPath(path).c_str());
                checked += decidesTheApply(formatPath(path)) ? 1 : 0;
            }
        }
        QCOMPARE(checked, 5 * 14);
    }

    void completingApprovedWorkIsNothingNew() {
        const Scratch scratch;
        const std::string done = replaced(stack(), jsonText("['delete']"), jsonText("['no-op']"));
        const std::vector<std::string> pair{scratch.write("left", stack()), scratch.write("right", done)};
        QCOMPARE(runCli({"diff", pair[0], pair[1], "--fail-on", "new"}).status, 0);
        QCOMPARE(runCli({"diff", pair[0], pair[1], "--fail-on", "edits"}).status, 1);
        QCOMPARE(runCli({"diff", pair[1], pair[0], "--fail-on", "new"}).status, 1);
    }

    void verifyAndDiffAgreeUnderAnyRules() {
        const auto approved = json::parseEmbedded(stack());
        const std::vector<Path> places = scalarsIn(approved->root());
        const std::vector<Rule> choices{
            {"*", "clock"}, {"t.edited", "size"}, {"t.*", "tags"}, {"*", "size", "1*"}, {"*", "id", {}, "2020-01-01"},
            {"var.n"},      {"output.*"},         {"t.idle", "id"}};
        std::mt19937 random(16);
        int excused = 0;
        for (int round = 0; round < 400; ++round) {
            std::vector<Rule> rules;
            std::ranges::sample(choices, std::back_inserter(rules), 1 + static_cast<int>(random() % choices.size()),
                                random);
            std::ranges::for_each(rules, [](Rule& rule) { rule.reason = "r"; });
            const PerSide<PlanPtr> plans{load(stack()),
                                         load(withReplaced(approved->root(), places[random() % places.size()],
                                                           std::to_string(10 + (random() % 20))))};
            const Report report = explain(plans, {.rules = rulesOf(rules)});
            QCOMPARE(refusalOf(plans, {.source = "r", .rules = rulesOf(rules)}).empty(),
                     !differs(report.rules->verdict));
            QCOMPARE(refusalOf(plans, {.source = "r", .key = "k", .scheme = Scheme::Edits2, .rules = rulesOf(rules)})
                         .empty(),
                     report.overview.edits == Overview::Edits::Same);
            QCOMPARE(outline(report).empty() && outline(report, Group::Context).empty(),
                     !differs(report.rules->verdict));
            excused += differs(report.rules->verdict) ? 0 : 1;
        }
        QVERIFY(excused > 20);
    }

    void aReceiptBindsItsRules() {
        const Rule clock{.address = "*", .path = "clock", .reason = "r"};
        const PlanPtr plan = load(stack());
        const Source receipt =
            sourceFromBytes("receipt", approve(*plan, {.source = "r", .rules = rulesOf({clock})}).receipt);
        VERIFY_LACKS(receipt.bytes->view(), "clock");
        VERIFY_HAS(errorOf([&] { verify(*plan, receipt, {.source = "r"}); }), "was made with rules");
        COMPARE_TEXT(
            verify(*plan, receipt, {.source = "r", .rules = rulesOf({clock, {.address = "var.n", .reason = "r"}})})
                .at(0),
            "The rules are not those that were approved.");
    }

    void aRuleThatExpiresAfterApprovalTakesOnlyItsOwnExcuse() {
        const GateTerms terms{.source = "r",
                              .rules = rulesOf({{"*", "clock", {}, "2027-03-31", "r"}, {"var.n", "", {}, "", "r"}}),
                              .today = "2027-03-30"};
        const auto pairWith = [](std::string_view from, std::string_view to) {
            return PerSide<PlanPtr>{load(stack()), load(replaced(stack(), from, to))};
        };
        COMPARE_TEXT(refusalOf(pairWith(":5", ":6"), terms, "2027-03-31"), "");
        VERIFY_HAS(refusalOf(pairWith(":5", ":6"), terms, "2027-04-01"), "A rule has expired");
        COMPARE_TEXT(refusalOf(pairWith("\"value\":1", "\"value\":2"), terms, "2027-04-01"), "");
    }

    void aRefusalNamesInputsAndSaysWhenTheEditsAreTheSame() {
        const GateTerms terms{.source = "r", .key = "k"};
        const std::string moved = refusalOf({load(stack()), load(replaced(stack(), ":5", ":6"))}, terms);
        VERIFY_HAS(moved, "Untouched resources that differ: t.idle.");
        VERIFY_HAS(moved, "only things outside them differ");
        const std::string edited = refusalOf({load(noisy("left")), load(noisy("right"))}, terms);
        VERIFY_HAS(edited, "Variables that differ: var.build.");
        VERIFY_LACKS(edited, "only things outside");
        VERIFY_HAS(refusalOf({load(noisy("left")), load(replaced(noisy("left"), "user/moto", "user/other"))}, terms),
                   "Data sources that differ: data.aws_caller_identity.current.");
    }

    void onlyNewOptionsMakeANewReceiptVersion() {
        VERIFY_HAS(approve(*load(stack()), {.source = "r", .key = "k"}).receipt, "\"receipt_version\": 1");
        VERIFY_HAS(approve(*load(stack()), {.source = "r", .scheme = Scheme::Edits1}).receipt,
                   "\"receipt_version\": 2");
        VERIFY_HAS(approve(*load(stack()), {.source = "r", .scheme = Scheme::Edits2}).receipt,
                   "\"receipt_version\": 4");
    }

    void aStoredReceiptWithRulesStillVerifies() {
        const Source receipt = readSource(testFile("gate/receipts/v2-keyed.json"));
        const GateTerms terms{
            .source = "rev", .key = "key", .rules = loadRules(readSource(testFile("gate/receipts/v2-rules.yaml")))};
        COMPARE_TEXT(join(verify(*load(replaced(noisy("left"), "1002", "1009")), receipt, terms), "\n"), "");
        VERIFY_HAS(join(verify(*load(noisy("right")), receipt, terms), "\n"), "aws_iam_policy.deploy");
    }

    void theGateTellsTheWholePlan() {
        const std::string plan = planOf({{"t.a", "'no-op'", "{}", "{}", "", "'previous_address':'t.z'"},
                                         at("t.b", keeping("{}", "'importing':{'id':'x'}")),
                                         at("t.c", keeping("{}"))},
                                        "'complete':false,'output_changes':{'o':{'actions':['create']}},'action_"
                                        "invocations':[{'address':'action.a.b'}]");
        const std::string words = "1 no-op, 1 move, 1 import, 1 output change, 1 action invocation";
        VERIFY_HAS(runCli({"summary", "-"}, plan).out, words);
        const Scratch scratch;
        const CliResult approved = runCli({"approve", "-", "--source", "r", "-o", scratch.path("r")}, plan);
        VERIFY_HAS(approved.out, words);
        VERIFY_HAS(approved.err, "is incomplete");
        VERIFY_HAS(runCli({"approve", "-", "--source", "r", "--allow", "no-op", "-o", "-"}, plan).err,
                   "An output change is not allowed: output.o.");
    }

    void aPlanOfOpenTofuThatLeavesSomeOutIsWarnedOf() {
        const std::string state =
            "'prior_state':{'values':{'root_module':{'resources':[{'address':'t.a'},{'address':'t.b'}]}}}";
        const auto warningFor = [&](const std::vector<Entry>& entries) {
            return runCli({"approve", "-", "--source", "r", "-o", "-"}, planOf(entries, state)).err;
        };
        VERIFY_HAS(warningFor({keeping("{}")}), "is incomplete");
        VERIFY_LACKS(warningFor({keeping("{}"), at("t.b", keeping("{}"))}), "is incomplete");
    }
};

const plandiff::testing::Suite<TestEdits> suite("edits");

} // namespace edits_suite

#include "tst_edits.moc"
