// What a review folds, what it puts first, and what it never folds.
#include "core/rules/rules_file.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace folds_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::vector<Entry> many(std::size_t count, const std::function<Entry(const std::string&)>& make) {
    std::vector<Entry> entries;
    entries.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        entries.push_back(at("t.r" + std::to_string(i), make(std::to_string(i))));
    }
    return entries;
}

std::string withVariable(const std::string& name, const std::string& value) {
    return concat("'variables':{'", name, "':{'value':'", value, "'}}");
}

/// Each resource gets the tag, and the last one a range too.
std::string tagged(std::size_t count, const std::string& build, const std::string& range) {
    const auto values = [](const std::string& tag, const std::string& cidr) {
        return concat("{'cidr':'", cidr, "','tags':{'Build':'", tag, "'}}");
    };
    std::vector<Entry> entries =
        many(count, [&](const std::string&) { return updating(values("1000", "x"), values(build, "x")); });
    entries.push_back(at("t.zone", updating(values("1000", "10.0.0.0/8"), values(build, range))));
    return planOf(entries, withVariable("build", build));
}

/// The rows of the default text report, from the group's first on.
std::string rowsOf(Report report, Group group) {
    std::erase_if(report.review, [&](const Row& row) { return row.group != group; });
    return reviewOf(report);
}

std::string changesOf(const std::vector<Entry>& left, const std::vector<Entry>& right, const std::string& more = "") {
    return rowsOf(compare(planOf(left, more), planOf(right, more)), Group::Changes);
}

std::string shownOf(const std::vector<Entry>& entries, const std::string& more = "") {
    return rowsOf(describe(load(planOf(entries, more))), Group::Changes);
}

Entry deleting(const std::string& address) {
    return {address, "'delete'", concat("{'id':'", address, "'}")};
}

/// The label of the context's fold of that kind, and the names that it holds.
std::string contextFold(const Report& report, Fold fold) {
    std::vector<std::string> names;
    std::string label;
    for (const Row& row : std::ranges::find(report.review, Group::Context, &Row::group)->children) {
        if (row.fold == fold) {
            label = labelOf(row);
            forEachChild(row, [&](const Row& member) { names.push_back(member.name); });
        }
    }
    return concat(label, ": ", join(names, " "));
}

std::string drifted(const std::string& before, const std::string& after) {
    return planOf({keeping(after)}, "'resource_drift':" + listOf({updating(before, after)}));
}

/// The review of two plans that create as many resources and one output, in whose value @ is the environment.
std::string twoEnvironmentsWithOutput(std::size_t resources, const std::string& output) {
    const auto plan = [&](const std::string& env) {
        return planOf(
            many(resources, [&](const std::string& i) { return creating(concat("{'name':'", env, "-", i, "'}")); }),
            concat("'output_changes':{'o':{'actions':['create'],'after':", replaced(output, "@", env), "}}"));
    };
    return reviewOf(compare(plan("test"), plan("live")));
}

} // namespace

class TestFolds : public QObject {
    Q_OBJECT

private slots:
    void theOneOffComesBeforeTheRepeatAtEverySize() {
        const Report report = compare(tagged(400, "1001", "10.0.0.0/8"), tagged(400, "1002", "0.0.0.0/0"));
        const std::string rows = rowsOf(report, Group::Changes);
        VERIFY_HAS(
            rows,
            jsonText("~ t.zone: update (in both)\ncidr '10.0.0.0/8' │ '10.0.0.0/8' → '0.0.0.0/0' # not explained\n"
                     "tags.Build '1000' → '1001' │ '1000' → '1002' # "));
        VERIFY_HAS(rows, "on 401 resources: t.r0, t.r1, ");
        const auto withMuchContext = [](const std::string& plan, const std::string& word) {
            std::string variables = "'variables':{";
            for (int i = 0; i < 200; ++i) {
                variables += concat("'v", std::to_string(i), "':{'value':'", word, "'},");
            }
            return replaced(plan, jsonText("'variables':{"), jsonText(variables));
        };
        const std::string cut = render(compare(withMuchContext(tagged(400, "1001", "10.0.0.0/8"), "a"),
                                               withMuchContext(tagged(400, "1002", "0.0.0.0/0"), "b")),
                                       Format::Markdown, {.sizeLimit = 2000});
        VERIFY_HAS(cut, "0.0.0.0/0");
        VERIFY_HAS(cut, "on 401 resources");
        VERIFY_HAS(cut, "Left out");
        VERIFY_HAS(render(report, Format::Text, {.everyRow = true}), "t.r399");
        QCOMPARE(report.resources.size(), std::size_t{401});
    }

    void aValueThatNeitherPlanEditsComesAfterTheEdits() {
        const auto plan = [](const std::string& v) {
            return std::vector{at("t.a", updating(concat("{'n':1,'seen':", v, "}"), concat("{'n':2,'seen':", v, "}"))),
                               at("t.b", updating("{'size':0}", concat("{'size':", v, "}")))};
        };
        COMPARE_TEXT(changesOf(plan("5"), plan("6")), "~ t.b: update (in both)\nsize 0 → 5 │ 0 → 6\n"
                                                      "~ t.a: update (in both)\nseen 5 │ 6\n");
    }

    void oneSubstitutionIsOneRowAndAnotherEditIsNotInIt() {
        const auto plan = [](const std::string& env, const std::string& last) {
            std::vector<Entry> entries =
                many(5, [&](const std::string& i) { return creating(concat("{'name':'app-", env, "-", i, "'}")); });
            entries.push_back(at("t.z", creating(concat("{'name':'app-", env, last, "'}"))));
            return planOf(entries, withVariable("env", env));
        };
        const std::string rows = rowsOf(compare(plan("staging", "-private"), plan("prod", "-public")), Group::Changes);
        VERIFY_HAS(rows, jsonText("+ t.z: create (in both)\nname 'app-staging-private' │ 'app-prod-public'"));
        VERIFY_HAS(rows, jsonText("in 5 values 'staging' │ 'prod' # name; on t.r0, t.r1, t.r2, t.r3 and t.r4"));
    }

    void anOutputInAFoldIsNotCountedAsAResource() {
        VERIFY_HAS(twoEnvironmentsWithOutput(7, "{'name':'@-o'}"), "on 8 resources and outputs: ");
    }

    void anOutputsWholeValueAddsNoNameToAFold() { VERIFY_HAS(twoEnvironmentsWithOutput(4, "'@-o'"), "# name; on "); }

    void keysThatDifferByASubstitutionJoinItWhereTheirValuesAreEqual() {
        const auto plan = [](const std::string& env, const std::string& last) {
            return std::vector{
                creating(concat("{'m':{'a-", env, "':1,'b-", env, "':2,'c-", env, "':", last, ",'same':0}}"))};
        };
        COMPARE_TEXT(changesOf(plan("test", "3"), plan("live", "4")),
                     jsonText("+ t.a: create (in both)\nm.c-live (absent) │ 4\nm.c-test 3 │ (absent)\n"
                              "in 4 values 'test' │ 'live' # m.a-live, m.a-test, m.b-live and m.b-test\n"));
    }

    void aTextWithASecretJoinsASubstitutionOnlyIfItsLinesShowIt() {
        const auto plan = [](const std::string& env, const std::string& secret) {
            std::vector<Entry> entries =
                many(4, [&](const std::string& i) { return creating(concat("{'name':'", env, "-", i, "'}")); });
            entries.push_back(
                at("t.z", creating(concat("{'conf':'host ", env, "\\nrequirepass osprey-", secret, "'}"))));
            return entries;
        };
        VERIFY_HAS(changesOf(plan("test", "7Kq"), plan("live", "7Kq")), "in 5 values");
        const std::string apart = changesOf(plan("test", "test"), plan("live", "live"));
        VERIFY_HAS(apart, "in 4 values");
        VERIFY_HAS(apart, "t.z: create");
    }

    void aDataSourceThatOnlyRepeatsAPlannedValueWaitsForAll() {
        const auto plan = [](const std::string& text, const std::string& more) {
            return planOf({updating("{'policy':'none'}", concat("{'policy':'", text, "'}"))},
                          concat("'prior_state':{'values':{'root_module':{'resources':[{'address':'data.t.a','mode'"
                                 ":'data','type':'t','values':{'id':'",
                                 std::to_string(text.size()), "','json':'", text, "'", more, "}}]}}}"));
        };
        const Report repeated = compare(plan("may read all", ""), plan("may write all", ""));
        COMPARE_TEXT(contextFold(repeated, Fold::Restated), "1 place where the same shows again: data.t.a");
        VERIFY_HAS(rowsOf(compare(plan("may read all", ",'n':1"), plan("may write all", ",'n':2")), Group::Context),
                   "n 1 │ 2");
    }

    void aSubstitutionIsOfWholeVersionsAndKeepsTheStart() {
        const auto images = [](const std::string& version) {
            return many(4, [&](const std::string& i) {
                return updating(concat("{'image':'app", i, ":1.14.2'}"),
                                concat("{'image':'app", i, ":", version, "'}"));
            });
        };
        VERIFY_HAS(changesOf(images("1.15.0"), images("1.15.1")),
                   jsonText("in 4 values '1.14.2' → '1.15.0' │ '1.14.2' → '1.15.1' # image; on t.r0"));
    }

    void anEditInManyElementsNamesThem() {
        const auto env = [](const std::string& value) {
            return concat("{'env':[{'name':'A','value':", value, "},{'name':'B','value':", value,
                          "},{'name':'C','value':", value, "}]}");
        };
        VERIFY_HAS(shownOf({updating(env("1"), env("2"))}),
                   jsonText("env[*].value 1 → 2 # in [name='A'], [name='B'] and [name='C']\n"));
    }

    void editsFromDifferentStartsAreNotOneEdit() {
        const std::string rows = shownOf(
            many(3, [](const std::string& i) { return updating(concat("{'days':", "1", i, "}"), "{'days':7}"); }));
        VERIFY_HAS(rows, "days 11 → 7\n~ t.r2: update\ndays 12 → 7\n");
    }

    void newInstancesShowWhatTheyShareOnce() {
        const auto rule = [](const std::string& key, const std::string& range) {
            return at(concat("t.a[", key, "]"),
                      creating(concat("{'port':22,'rule':[{'from':'", range, "','kind':'in'}]}")));
        };
        const std::vector<Entry> rules{rule("0", "10.0.0.0/8"), rule("1", "0.0.0.0/0")};
        COMPARE_TEXT(shownOf(rules), jsonText("+ 2 instances of t.a[*]: create\nport 22\nrule[0].kind 'in'\n"
                                              "[0] rule[0].from = '10.0.0.0/8'\n[1] rule[0].from = '0.0.0.0/0'\n"));
        // Programs still find each resource with all of its values.
        VERIFY_HAS(outline(compare(planOf({}), planOf(rules))),
                   jsonText("t.a[1] # create (only in the right plan)\n  port:  | 22\n"));
    }

    void whatInstancesShareIsNotNamedAfterOneOfThem() {
        const auto key = [](const std::string& index, const std::string& name) {
            return at(concat("t.a[", index, "]"),
                      creating(concat("{'key':[{'name':'", name, "','size':7},{'name':'z'}]}")));
        };
        const std::string shown = shownOf({key("0", "api"), key("1", "web")});
        VERIFY_HAS(shown, "key[0].size 7");
        VERIFY_HAS(shown, jsonText("[1] key[0].name = 'web'"));
    }

    void whatNoArgumentSetsInANewResourceIsNamedInALine() {
        const std::vector<Entry> fresh{
            creating("{'a':false,'b':false,'c':false,'set':false}", "'after_unknown':{'zone':true}")};
        COMPARE_TEXT(shownOf(fresh, configured("{'set':{'constant_value':false}}")),
                     "+ t.a: create\nset false\n(known after apply: zone)\n(false by default: a, b and c)\n");
        VERIFY_HAS(shownOf(fresh), "a false\nb false\nc false\n");
    }

    void manyInstancesThatGoAreOneRowWithTheirKeys() {
        std::vector<Entry> entries;
        entries.reserve(12);
        for (int i = 0; i < 12; ++i) {
            entries.push_back(deleting(concat("t.a[", std::to_string(i), "]")));
        }
        COMPARE_TEXT(
            shownOf(entries),
            "- 12 instances of t.a[*]: delete # [0], [1], [2], [3], [4], [5], [6], [7], [8], [9], [10] and [11]\n");
    }

    void movesAreOneRow() {
        const auto moved = [](const std::string& i) {
            Entry entry = keeping("{}");
            entry.entry = concat("'previous_address':'t.old", i, "'");
            return entry;
        };
        COMPARE_TEXT(shownOf(many(2, moved)), "2 moves with no other edit: t.old0 → t.r0 and t.old1 → t.r1\n");
    }

    void aPlanThatOnlyMovesIsNotCountedAsIdle() {
        Entry moved = keeping("{}");
        moved.entry = "'previous_address':'t.old'";
        QCOMPARE(describe(load(planOf({moved, at("t.b", keeping("{}"))}))).plans.right.actions.relocated,
                 std::size_t{1});
    }

    void blanksAreOneLineAResource() {
        COMPARE_TEXT(shownOf({updating("{'a':0,'b':'','c':[],'d':false,'n':1}",
                                       "{'a':null,'b':null,'c':null,'d':null,'n':null}")}),
                     "~ t.a: update\nn 1 → null\n(4 values between null and empty, false or 0: a, b, c and d)\n");
    }

    void whatIsComputedOrMirroredWaitsForAll() {
        Entry entry = updating("{'id':'i-1','tags':{'a':'1'},'tags_all':{'a':'1'}}",
                               "{'tags':{'a':'2'},'tags_all':{'a':'2'}}", "'after_unknown':{'id':true}");
        entry.actions = "'delete','create'";
        entry.address = "aws_vpc.a";
        const Report report = describe(load(planOf({entry})));
        COMPARE_TEXT(rowsOf(report, Group::Changes), jsonText("± aws_vpc.a: replace\ntags.a '1' → '2'\n"));
        const std::string all = render(report, Format::Text, {.everyRow = true});
        VERIFY_HAS(all, "(1 value known after apply or left unset: id)");
        VERIFY_HAS(all, "(1 value that repeats another row: tags_all.a)");
    }

    void whatAReplacementDoesNotKeepIsNamed() {
        const Entry entry{"t.a", "'delete','create'", "{'id':'1','image':'a','command':['ssl=on'],'size':0}",
                          "{'image':'b'}", "'after_unknown':{'id':true,'command':true,'size':true}"};
        COMPARE_TEXT(rowsOf(describe(load(planOf({entry}))), Group::Changes),
                     jsonText("± t.a: replace\nimage 'a' → 'b'\n(set before, known after apply: command)\n"));
    }

    void onePlanShowsItsFailedChecksAndTheArgumentsOfItsActions() {
        const auto check = [](const std::string& name, const std::string& status) {
            const std::string members = concat("'address':{'to_display':'", name, "'},'status':'", status, "'");
            return concat("{", members, ",'instances':[{", members, ",'problems':[{'message':'expired'}]}]}");
        };
        const Report report = describe(load(planOf(
            {creating("{}")},
            concat(
                "'checks':[", check("check.a", "fail"), ",", check("check.b", "pass"), "],",
                "'action_invocations':[{'address':'action.t.c','config_values':{'command':'echo','stdin':null}}]"))));
        VERIFY_HAS(headlineOf(report), " 1 failed check.");
        const std::string review = reviewOf(report);
        VERIFY_HAS(review, "check.a");
        VERIFY_HAS(review, "\"expired\"");
        VERIFY_HAS(review, "command \"echo\"\n");
        VERIFY_LACKS(review, "check.b");
        VERIFY_LACKS(review, "stdin");
    }

    void valuesOfElementsThatTurnUnknownAreNamed() {
        const std::string unknown = "'after_unknown':{'r':[{'ref':true},{'ref':true},{'ref':true}]}";
        VERIFY_HAS(shownOf({updating("{'r':[{'name':'a','ref':'1'},{'name':'b','ref':'2'},{'name':'c','ref':'3'}]}",
                                     "{'r':[{'name':'a'},{'name':'b'},{'name':'c'}]}", unknown)}),
                   "(3 values known after apply: ref)\n");
    }

    void valuesThatTheServerMovesAreOneRow() {
        const auto plan = [](const std::string& stem) {
            return planOf(
                many(3, [&](const std::string& i) { return keeping(concat("{'etag':'", stem, i, stem, "'}")); }));
        };
        COMPARE_TEXT(rowsOf(compare(plan("a"), plan("b")), Group::Context),
                     "3 values that the server gives out or moves: etag; on t.r0, t.r1 and t.r2\n");
    }

    void aProvidersNewAttributesAreOneRow() {
        COMPARE_TEXT(
            rowsOf(compare(planOf(many(3, [](const std::string&) { return keeping("{'v':1}"); })),
                           planOf(many(
                               3, [](const std::string& i) { return keeping(concat("{'v':1,'zone':'z", i, "'}")); }))),
                   Group::Context),
            "3 values that only one version of the provider has, and no plan edits: zone; on t.r0, t.r1 and t.r2\n");
    }

    void workThatIsDoneIsOneRow() {
        const auto left = many(
            2, [](const std::string& i) { return creating(concat("{'v':", i, "}"), "'after_unknown':{'id':true}"); });
        const auto right =
            many(2, [](const std::string& i) { return keeping(concat("{'id':'i-", i, "','v':", i, "}")); });
        COMPARE_TEXT(changesOf(left, right), "Done since the left plan: t.r0 and t.r1\n");
    }

    void aDataSourceShowsItsFirstValuesAndNamesTheRest() {
        const auto plan = [](const std::string& v) {
            return planOf({}, concat("'prior_state':{'values':{'root_module':{'resources':[{'address':'data.t.a','mode'"
                                     ":'data','values':{'a':",
                                     v, ",'b':", v, "0,'c':", v, "1,'d':", v, "2,'e':", v, "3}}]}}}"));
        };
        COMPARE_TEXT(rowsOf(compare(plan("1"), plan("2")), Group::Context),
                     "data.t.a\na 1 │ 2\nb 10 │ 20\n(3 more values: c, d and e)\n");
    }

    void blanksThatARefreshFillsInAreNobodysDrift() {
        const std::string read = "{'id':'i','tags':{}}";
        COMPARE_TEXT(
            contextFold(compare(planOf({keeping(read)}), drifted("{'id':'i','tags':null}", read)), Fold::Refreshed),
            "Drift that nobody caused, on 1 resource: t.a");
    }

    void driftThatARowShowsAlreadyIsNotShownAgain() {
        const std::string stored = "{'id':'i','size':1}";
        COMPARE_TEXT(
            contextFold(compare(planOf({keeping(stored)}), drifted(stored, "{'id':'i','size':2}")), Fold::Restated),
            "1 place where the same shows again: t.a");
    }

    void theDriftOfTwoEnvironmentsIsNotCompared() {
        const auto plan = [](const std::string& id, const std::string& size) {
            const auto values = [&](const std::string& suffix, const std::string& v) {
                return concat("{'id':'", id, suffix, "','size':", v, "}");
            };
            return planOf(many(3, [&](const std::string& i) { return keeping(values(i, "9")); }),
                          "'resource_drift':" + listOf({at("t.r0", updating(values("0", size), values("0", "9")))}));
        };
        COMPARE_TEXT(contextFold(compare(plan("staging", "1"), plan("live", "2")), Fold::OwnDrift),
                     "Drift within each environment, on 1 resource: t.r0");
    }

    void editsInsideAModuleAreFoldedUnlessAnUnknownMayHideThem() {
        const auto plan = [](const std::string& v, const std::vector<Entry>& entries) {
            return planOf(
                entries,
                concat("'configuration':{'root_module':{'module_calls':{'m':{'module':{'variables':{'a':{'default':", v,
                       "},'b':{'default':", v, "0},'c':{'default':", v, "1}}}}}}}"));
        };
        COMPARE_TEXT(rowsOf(compare(plan("1", {}), plan("2", {})), Group::Context),
                     "3 edits inside module.m, which plans the same: var.a, var.b and var.c\n");
        const std::vector<Entry> unknown{at("module.m.t.a", creating("{}", "'after_unknown':{'policy':true}"))};
        VERIFY_HAS(rowsOf(compare(plan("1", unknown), plan("2", unknown)), Group::Context),
                   "module.m.var.b (configuration) default 10 │ 20");
    }

    void bothPlansListsTheirEditsAndCountsTheirCreates() {
        const std::string plan = planOf({updating("{'ttl':300}", "{'ttl':60}"), at("t.new", creating("{'size':17}"))});
        const Report report = compare(plan, plan);
        COMPARE_TEXT(rowsOf(report, Group::Both), "~ t.a: update\nttl 300 → 60\n1 create: t.new\n");
        VERIFY_HAS(render(report, Format::Text, {.everyRow = true}), "size  17");
    }

    void showSetsAsideWhatRulesExpect() {
        const RulesPtr rules = loadRules(sourceFromBytes(
            "rules.yaml", "version: 1\nexpected:\n- {address: t.a, path: build, reason: Each run has its own}\n"));
        const Report report =
            describe(load(planOf({updating("{'build':1,'size':1}", "{'build':2,'size':3}")})), {.rules = rules});
        COMPARE_TEXT(reviewOf(report), "~ t.a: update\nsize 1 → 3\nEach run has its own\nt.a build 1 → 2\n");
    }

    void differentSecretsAreNeverOneRow() {
        const auto plan = [](const std::string& stem, bool isShared) {
            return planOf(many(3, [&](const std::string& i) {
                return creating(concat("{'password':'", stem, isShared ? "" : i, "'}"));
            }));
        };
        VERIFY_HAS(reviewOf(compare(plan("osprey-a", true), plan("osprey-b", true))), "on t.r0, t.r1 and t.r2");
        const Report apart = compare(plan("osprey-a", false), plan("osprey-b", false));
        VERIFY_LACKS(reviewOf(apart), "on t.r0, t.r1 and t.r2");
        VERIFY_LACKS(everythingShown(apart), "osprey");
    }

    void equalPlansNameWhatBothDestroy() {
        const std::string plan =
            planOf({deleting("t.a"), deleting("t.b"), deleting("t.c"), deleting("t.d"), at("t.e", keeping("{}"))});
        const Report report = compare(plan, plan);
        COMPARE_TEXT(whatBothDo(report), "4 deletes; both destroy t.a, t.b, t.c and 1 more");
        VERIFY_HAS(render(report, Format::Text), "Both destroy: t.a, t.b, t.c and 1 more");
        VERIFY_HAS(reviewOf(report), "- t.d: delete");
    }

    void driftAcrossProviderVersionsIsNotBlamedOnAnyone() {
        const auto plan = [](const std::string& version, const std::string& read) {
            const std::string values = concat("{'id':'i','user_data':'", read, "'}");
            return planOf({keeping(values)},
                          concat("'resource_drift':", listOf({updating("{'id':'i','user_data':'hash'}", values)}),
                                 ",'configuration':{'provider_config':{'p':{'version_constraint':'", version,
                                 "'}},'root_module':{'resources':[{'address':'t.a','provider_config_key':'p'}]}}"));
        };
        const std::string upgraded = reviewOf(compare(plan("5.0", "hash"), plan("6.0", "text")));
        VERIFY_HAS(upgraded, "The version of provider p (5.0 │ 6.0): t.a\n");
        VERIFY_LACKS(upgraded, "outside Terraform");
        VERIFY_HAS(reviewOf(compare(plan("5.0", "hash"), plan("5.0", "text"))), "changed outside Terraform\n");
    }

    void onePlanShowsWhatItDestroysFirstAndHidesSecrets() {
        const Scratch scratch;
        const std::string path =
            scratch.write("plan.json", planOf({at("t.a", creating("{'password':'osprey-7','size':2}")),
                                               at("t.b", keeping("{'v':1}")), deleting("t.z")}));
        const CliResult shown = runCli({"show", path});
        QCOMPARE(shown.status, 0);
        VERIFY_HAS(shown.out, "The plan destroys 1 resource. In all: 1 create, 1 delete.");
        VERIFY_HAS(shown.out, "+ t.a: create");
        VERIFY_HAS(shown.out.substr(0, shown.out.find("+ t.a: create")), "- t.z: delete");
        for (const char* format : {"text", "json", "markdown", "html"}) {
            const std::string report = runCli({"show", path, "--format", format, "--all"}).out;
            VERIFY_HAS(report, "(sensitive)");
            VERIFY_LACKS(report, "osprey");
        }
    }

    void onePlanHasTheCalloutsThatNeedNoOther() {
        const std::string values = "{'name':'orders','size':20}";
        const Report report = describe(load(planOf({{"t.old", "'delete'", values}, at("t.new", creating(values))})));
        COMPARE_TEXT(calloutsOf(report), "likely-rename possible t.new\n");
        VERIFY_HAS(reviewOf(report), "t.old → t.new: destroy and create");
    }
};

const plandiff::testing::Suite<TestFolds> suite("folds");

} // namespace folds_suite

#include "tst_folds.moc"
