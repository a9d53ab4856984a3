// Rules files, and what rules do to a report.
#include "core/review/rule_drafts.h"
#include "core/rules/pattern_index.h"
#include "core/rules/rules_file.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/suite.h"

#include <random>

namespace rules_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

Source fileOf(const std::string& text) {
    return sourceFromBytes("rules.yaml", text);
}

/// `fields` are the members of one rule beside its reason, as YAML on one line.
RulesPtr ruleWith(const std::string& fields) {
    return loadRules(fileOf(concat("version: 1\nexpected:\n  - {", fields, ", reason: Because}\n")));
}

std::string keepingValues(const std::string& values) {
    return planOf({keeping(values)});
}

std::string withDataSource(const std::string& type, const std::string& values) {
    return planOf({}, concat("'prior_state':{'values':{'root_module':{'resources':[{'address':'data.", type,
                             ".me','mode':'data','values':", values, "}]}}}"));
}

std::string suggestedFor(const std::string& left, const std::string& right) {
    std::string text;
    for (const Rule& rule : suggestRules({load(left), load(right)})) {
        text += rule.inWords() + "\n";
    }
    return text;
}

} // namespace

class TestRules : public QObject {
    Q_OBJECT

private slots:
    void badFiles_data() {
        const std::string start = "version: 1\nexpected:\n  - address: a.b\n";
        addTextRows({
            {"empty", "", "line 1: this is not a rules file"},
            {"no version", "expected: []", "`version` is missing"},
            {"a later version", "version: 2", "only `version: 1`"},
            {"no reason", start + "    path: x\n", "line 3: the rule has no `reason`"},
            {"no path", start + "    reason: r\n", "line 3: the rule has no `path`"},
            {"misspelt", start + "    pth: x\n", "line 4: the key \"pth\" is unknown"},
            {"twice", start + "    address: c.d\n", "line 4: `address` occurs twice"},
            {"a star with no quotes", start + "    path: *.x\n", "line 4: YAML reads a value that starts with *"},
            {"a bad path", start + "    path: tags..x\n", "line 4: `path` is malformed"},
            {"a bad day", start + "    until: 2027-02-30\n", "line 4: `until` is not a day"},
            {"a tab", start + "\tpath: x\n", "line 4: this is not valid YAML"},
            {"deep", start + "    path: " + std::string(100000, '['), "line 4: `path` is not a single value"},
            {"two documents", "version: 1\nexpected: []\n---\na: b\n", "line 3: a second YAML document"},
            {"an unknown risk", "version: 1\nforbidden:\n- address: a.b\n  risk:\n  - data\n  - dat\n",
             "line 6: the risk \"dat\" is unknown"},
            {"replace", "version: 1\nforbidden:\n- {action: replace}", "a replacement is a delete and a create"},
            {"nothing forbidden", "version: 1\nforbidden:\n- {address: a.b, action: [], reason: r}",
             "line 3: the rule forbids nothing"},
            {"action and risk", "version: 1\nforbidden:\n- {address: a.b, action: delete, risk: data, reason: r}",
             "line 3: the rule has both"},
            {"a nested exception", "version: 1\nforbidden:\n- except: [[a]]", "line 3: `except` is not a single value"},
            {"a secret that expires", "version: 1\nsecret:\n- until: 2027-03-31",
             "line 3: the key \"until\" is unknown"},
            {"a whole public resource", "version: 1\npublic:\n- {address: a.b, reason: r}",
             "line 3: the rule has no `path`"},
            {"too large", std::string(mostRulesBytes + 1, '#'), "is over 1 MiB"},
        });
    }

    void badFiles() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::string message = errorOf([&] { loadRules(fileOf(input)); });
        QVERIFY(message.starts_with("rules.yaml: "));
        VERIFY_HAS(message, expected);
    }

    void aFileAsWindowsSavesItReadsTheSame() {
        const std::string text = "version: 1\r\nexpected:\r\n- address: var.a\r\n  reason: r\r\n";
        std::string wide = "\xff\xfe";
        for (const char c : text) {
            wide += {c, '\0'};
        }
        for (const std::string& saved : {"\xef\xbb\xbf" + text, wide}) {
            COMPARE_TEXT(loadRules(fileOf(saved))->list.at(0).inWords(), "var.a");
        }
    }

    void eachListMayBeLeftOut() {
        QVERIFY(loadRules(fileOf("version: 1\n"))->list.empty());
        const RulesPtr rules = loadRules(fileOf("version: 1\nsecret: [{address: t.a, path: seed, reason: r}]\n"
                                                "public: [{address: var.a, reason: r}]\n"));
        COMPARE_TEXT(rules->secret.at(0).inWords(), "t.a seed");
        COMPARE_TEXT(rules->shown.at(0).inWords(), "var.a");
    }

    void theIndexFindsJustThePatternsThatFit() {
        std::mt19937 random(29);
        const auto word = [&](std::string_view letters) {
            std::string text(random() % 7, ' ');
            std::ranges::generate(text, [&] { return letters[random() % letters.size()]; });
            return text;
        };
        std::set<std::string> patterns;
        std::generate_n(std::inserter(patterns, patterns.end()), 300, [&] { return word("ab.*"); });
        const PatternIndex index({patterns.begin(), patterns.end()});
        for (int round = 0; round < 300; ++round) {
            const std::string address = word("ab.");
            std::vector<PatternId> fitting;
            for (const std::string& pattern : patterns) {
                if (matchesPattern(pattern, address)) {
                    fitting.push_back(index.idOf(pattern));
                }
            }
            QVERIFY2(!fitting.empty() && index.fitting(address) == fitting, address.c_str());
        }
    }

    void patterns() {
        QVERIFY(matchesPattern("*", "") && matchesPattern("a*b*c", "abbc") && matchesPattern("m[*].*", "m[\"x\"].y"));
        QVERIFY(!matchesPattern("a*a", "a") && !matchesPattern("a.b", "axb") && !matchesPattern("*b*b", "b"));
    }

    // The input is the rule's fields and the two values, with `|` between them.
    void coverage_data() {
        addTextRows({
            {"a member", "path: m.k|{'m':{'k':1}}|{'m':{'k':2}}", "expected"},
            {"its sibling", "path: m.k|{'m':{'k':1,'l':1}}|{'m':{'k':2,'l':2}}", "differs"},
            {"what is below", "path: m|{'m':{'k':[1]}}|{'m':null}", "expected"},
            {"a key that comes", "path: m.k|{'m':{}}|{'m':{'k':2}}", "expected"},
            {"a longer key", "path: m|{'mm':1}|{'mm':2}", "differs"},
            {"a key with a dot", "path: 'm[\"a.b\"]'|{'m':{'a.b':1}}|{'m':{'a.b':2}}", "expected"},
            {"any element", "path: 'r[*].t'|{'r':[{'n':1,'t':1}]}|{'r':[{'n':1,'t':2}]}", "expected"},
            {"a further element", "path: 'r[*].t'|{'r':[]}|{'r':[{'t':2}]}", "differs"},
            {"a named element", "path: 'r[name=\"a\"].t'|{'r':[{'name':'a','t':1}]}|{'r':[{'name':'a','t':2}]}",
             "expected"},
            {"another name", "path: 'r[name=\"b\"].t'|{'r':[{'name':'a','t':1}]}|{'r':[{'name':'a','t':2}]}",
             "differs"},
            {"another index", "path: 'r[0]'|{'r':[1,2]}|{'r':[1,3]}", "differs"},
            {"like", "path: b, like: '10*'|{'b':1001}|{'b':1002}", "expected"},
            {"not like", "path: b, like: '10*'|{'b':'1001'}|{'b':'evil'}", "differs"},
            {"gone is not like", "path: b, like: '10*'|{'b':'1001'}|{}", "differs"},
            {"in a document", "path: d (JSON) at|{'d':'{\\'at\\':1,\\'n\\':1}'}|{'d':'{\\'at\\':2,\\'n\\':1}'}",
             "expected"},
            {"beside that", "path: d (JSON) at|{'d':'{\\'at\\':1,\\'n\\':1}'}|{'d':'{\\'at\\':1,\\'n\\':2}'}",
             "differs"},
            {"text that poses as it", "path: d (JSON) at|{'d':'{\\'at\\':1}'}|{'d':'JSON:{}'}", "differs"},
            {"expired", "path: b, until: 2020-01-01|{'b':1}|{'b':2}", "differs"},
        });
    }

    void coverage() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::vector<std::string_view> parts = split(input, '|');
        const Report report = compare(keepingValues(std::string(parts[1])), keepingValues(std::string(parts[2])),
                                      {.rules = ruleWith(concat("address: t.a, ", parts[0]))});
        QCOMPARE(report.verdict, Verdict::ContextDiffers);
        COMPARE_TEXT(differs(report.rules->verdict) ? "differs" : "expected", expected);
        QCOMPARE(outline(report, Group::Context).empty(), expected == "expected");
        QVERIFY(expected == "differs" || report.rules->unused.empty());
    }

    void anExpectedDifferenceStaysWithItsReason() {
        const Report report = compare(planOf({updating("{'clock':1,'size':1}", "{'clock':1,'size':2}")}),
                                      planOf({updating("{'clock':2,'size':1}", "{'clock':2,'size':3}")}),
                                      {.rules = ruleWith("address: '*', path: clock")});
        COMPARE_TEXT(headlineOf(report), "Apart from 1 expected difference, planned changes differ: 1 resource.");
        VERIFY_HAS(reviewOf(report), "size 1 → 2 │ 1 → 3\nBecause\nt.a clock 1 │ 2\n");
        for (const Format format : {Format::Markdown, Format::Html, Format::Json}) {
            VERIFY_HAS(render(report, format), "t.a clock");
        }
    }

    void anExpectedEditIsNotSaidToBeInBothPlans() {
        const auto plan = [](const std::string& clock, const std::string& build) {
            return planOf({updating(concat("{'clock':", clock, ",'build':0}"),
                                    concat("{'clock':", clock, ",'build':", build, "}"))});
        };
        VERIFY_LACKS(
            reviewOf(compare(plan("1", "1"), plan("2", "2"), {.rules = ruleWith("address: t.a, path: build")})),
            "in both plans");
    }

    void aRuleNeverExcusesAnotherActionOrALoneResource() {
        const ExplainOptions options{.rules = ruleWith("address: '*', path: v")};
        for (const std::string& left : {keepingValues("{'v':1}"), planOf({})}) {
            const Report report = compare(left, planOf({updating("{'v':1}", "{'v':2}")}), options);
            QCOMPARE(report.rules->verdict, Verdict::ChangesDiffer);
            QCOMPARE(report.overview.edits, Overview::Edits::Differ);
            VERIFY_HAS(outline(report), "v: ");
        }
    }

    void aRuleWithNoPathCoversNoManagedResource() {
        const ExplainOptions options{.rules = ruleWith("address: '*data.*'")};
        QVERIFY(
            !differs(compare(withDataSource("t", "{'v':1}"), withDataSource("t", "{'v':2}"), options).rules->verdict));
        QVERIFY(differs(compare(planOf({at("terraform_data.a", keeping("{'v':1}"))}),
                                planOf({at("terraform_data.a", keeping("{'v':2}"))}), options)
                            .rules->verdict));
    }

    void driftThatOnlyOnePlanSawIsCovered() {
        const std::string drift = "'resource_drift':" + listOf({updating("{'clock':1}", "{'clock':2}")});
        const Report report = compare(keepingValues("{'clock':1}"), planOf({keeping("{'clock':2}")}, drift),
                                      {.rules = ruleWith("address: t.a, path: clock")});
        COMPARE_TEXT(headlineOf(report), "Apart from 1 expected difference, the plans are the same.");
    }

    void idleRulesAreNamed() {
        const std::string plan = keepingValues("{}");
        COMPARE_TEXT(noticesOf(compare(plan, plan, {.rules = ruleWith("address: t.gone, path: x")})).at(0),
                     "1 unused rule in rules.yaml: t.gone x (line 3).");
        const RulesPtr dated = ruleWith("address: t.a, path: x, until: 2027-03-31");
        VERIFY_HAS(noticesOf(compare(plan, plan, {.rules = dated, .today = "2027-03-31"})).at(0), "unused");
        VERIFY_HAS(noticesOf(compare(plan, plan, {.rules = dated, .today = "2027-04-01"})).at(0), "1 expired rule");
    }

    void anExpectedSecretStaysHidden() {
        const Report report =
            compare(keepingValues("{'password':'first-secret'}"), keepingValues("{'password':'other-secret'}"),
                    {.rules = ruleWith("address: t.a, path: password")});
        QCOMPARE(report.rules->expected, std::size_t{1});
        VERIFY_LACKS(everythingShown(report), "-secret");
    }

    void suggestsWhatMovesByItself() {
        const auto clock = [](const std::string& minute, const std::string& arguments) {
            return planOf({keeping(concat("{'latest':'2026-01-01T10:", minute, ":00Z'}"))}, configured(arguments));
        };
        COMPARE_TEXT(suggestedFor(clock("00", "{}"), clock("05", "{}")), "t.a latest\n");
        const std::string written = "{'latest':{'references':['local.a']}}";
        COMPARE_TEXT(suggestedFor(clock("00", written), clock("05", written)), "");
        const auto caller = [](const std::string& arn) {
            return withDataSource("aws_caller_identity", concat("{'arn':'", arn, "'}"));
        };
        COMPARE_TEXT(suggestedFor(caller("assumed-role/ci/1"), caller("assumed-role/ci/2")),
                     "data.aws_caller_identity.me arn\n");
        COMPARE_TEXT(suggestedFor(caller("assumed-role/ci/1"), caller("assumed-role/admin/1")), "");
    }

    void suggestsNothingThatAPersonEdited() {
        const auto ending = [](const std::string& time) {
            return planOf({updating("{'expires':null}", concat("{'expires':'", time, "'}"))});
        };
        COMPARE_TEXT(suggestedFor(ending("2026-01-01T10:00:00Z"), ending("2027-01-01T10:00:00Z")), "");
        COMPARE_TEXT(suggestedFor(keepingValues("{'size':1}"), keepingValues("{'size':2}")), "");
        const CliResult noisy = runCli({"suggest-rules", testFile("../resources/examples/noisy-left.json"),
                                        testFile("../resources/examples/noisy-right.json")});
        const RulesPtr rules = loadRules(fileOf(noisy.out));
        QCOMPARE(rules->list.size(), std::size_t{1});
        COMPARE_TEXT(rules->list.front().inWords(), "aws_db_instance.orders latest_restorable_time");
    }

    void appending_data() {
        addTextRows({
            {"to comments", "# Ours\nversion: 1\nexpected:\n    - address: var.a # first\n      reason: r",
             "# Ours\nversion: 1\nexpected:\n    - address: var.a # first\n      reason: r\n    - address: \"var.b\"\n "
             "     reason: \"a: \\\"b\\\"\"\n"},
            {"to no rules", "expected:\nversion: 1\n",
             "expected:\n  - address: \"var.b\"\n    reason: \"a: \\\"b\\\"\"\nversion: 1\n"},
            {"to another list", "version: 1\nsecret:\n- {address: var.a, reason: r}",
             "reason: r}\nexpected:\n  - address: \"var.b\"\n"},
            {"with CRLF", "version: 1\r\nexpected:\r\n- address: var.a\r\n  reason: r\r\n",
             "\r\n  reason: r\r\n- address: \"var.b\"\r\n"},
            {"to brackets", "version: 1\nexpected: [{address: var.a, reason: r}]\n", "Add the rule in an editor"},
        });
    }

    void appending() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        std::string text;
        const std::string error =
            errorOf([&] { text = withRuleAppended(fileOf(input), {.address = "var.b", .reason = "a: \"b\""}); });
        VERIFY_HAS(text.empty() ? error : text, expected);
    }
};

const plandiff::testing::Suite<TestRules> suite("rules");

} // namespace rules_suite

#include "tst_rules.moc"
