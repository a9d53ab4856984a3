// The `edits2` scheme: every edit and all that feeds an unknown value is bound, and what merely moves is not.
#include "core/compare/same_edits.h"
#include "core/gate/approval.h"
#include "core/json/parser.h"
#include "core/rules/rules_file.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/json_edit.h"
#include "tests/support/saved_plans.h"
#include "tests/support/suite.h"

#include <random>

namespace exact_edits_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

GateTerms keyedTerms() {
    return {.source = "rev", .key = "key", .scheme = Scheme::Edits2};
}

std::string refusalOf(const std::string& approved, const std::string& actual, const GateTerms& terms = keyedTerms()) {
    const Source receipt = sourceFromBytes("receipt", approve(*load(approved), terms).receipt);
    return join(verify(*load(actual), receipt, terms), "\n");
}

/// "same", "nothing new" or "differs", provided that a receipt and the comparison agree.
std::string outcomeOf(const std::string& left, const std::string& right) {
    const PerSide<PlanPtr> plans{load(left), load(right)};
    const PlanPair pair{&plans.left->plan(), &plans.right->plan()};
    const bool isSame = makeSameEdits(pair);
    if (isSame != refusalOf(left, right).empty() || (isSame && !doesNothingNew(pair))) {
        return "they disagree";
    }
    return isSame ? "same" : (doesNothingNew(pair) ? "nothing new" : "differs");
}

/// Objects and lists down to `depth`, with numbers below 10 as leaves. A list has at most `mostElements`.
std::string randomValue(std::mt19937& random, int depth, unsigned mostElements) {
    if (depth == 0) {
        return std::to_string(random() % 10);
    }
    const bool isList = random() % 2 == 0;
    std::vector<std::string> children(1 + (random() % (isList ? mostElements : 3)));
    for (std::size_t i = 0; i < children.size(); ++i) {
        children[i] = concat(isList ? "" : concat("\"k", std::to_string(i), "\":"),
                             randomValue(random, static_cast<int>(random() % depth), mostElements));
    }
    return concat(isList ? "[" : "{", join(children, ","), isList ? "]" : "}");
}

struct RandomObject {
    RandomObject(std::mt19937& random, unsigned mostElements)
        : text(concat(R"({"id":"x","a":)", randomValue(random, 8, mostElements), R"(,"b":)",
                      randomValue(random, 8, mostElements), "}")) {
        const auto document = json::parseEmbedded(text);
        for (const ValueAt& place : valuesIn(document->root())) {
            if (place.value.kind() == json::Kind::Number) {
                leaves.push_back(place.path);
            }
        }
        std::ranges::shuffle(leaves, random);
    }

    std::string text;
    std::vector<Path> leaves; ///< at least two
};

std::string with(const std::string& object, const Path& path, const std::string& value) {
    return withReplaced(json::parseEmbedded(object)->root(), path, value);
}

std::string referringTo(const std::string& reference) {
    return concat("{'references':['", reference, "']}");
}

/// A new policy, some modules down, whose text comes from `@` by a random way through each module.
std::string randomChain(std::mt19937& random, bool isUnknown) {
    const std::size_t depth = 1 + (random() % 4);
    std::string members = "'resources':[{'mode':'managed','type':'t','name':'p','expressions':{'text':[{'in':USE}]}}]";
    std::string module;
    for (std::size_t level = 0; level < depth; ++level) {
        module += level == 0 ? "module.m[0]" : ".module.m";
        std::string use = referringTo("var.x");
        if (level > 0 && random() % 3 == 0) {
            members += concat(",'resources':[{'mode':'data','type':'d','name':'n','expressions':{'a':", use, "}}]");
            use = referringTo("data.d.n.json");
        } else if (level > 0 && random() % 3 == 0) {
            members = replaced(members, "'module_calls':{'m'",
                               concat("'module_calls':{'side':{'expressions':{'y':", use,
                                      "},'module':{'outputs':{'o':{'expression':", referringTo("var.y"), "}}}},'m'"));
            use = referringTo("module.side.o");
        } else if (random() % 3 == 0) {
            use = referringTo("local.l");
        }
        const std::string call =
            random() % 3 == 0 ? concat("'for_each_expression':USE,'expressions':{'x':", referringTo("each.value"), "}")
                              : "'expressions':{'x':USE}";
        members = concat("'module_calls':{'m':{", call, ",'module':{'variables':{'x':{}},",
                         replaced(members, "USE", use), "}}}");
    }
    const bool isStored = random() % 2 == 0;
    Entry entry = at(module + ".t.p", creating("{'n':1}", isUnknown ? "'after_unknown':{'text':true}" : ""));
    entry.entry = concat("'name':'p','module_address':'", module, "'");
    return planOf(
        {entry}, concat("'prior_state':{'values':{'root_module':{'resources':[{'address':'t.s[7]','values':{'arn':",
                        isStored ? "@" : "0", "}}]}}},'configuration':{'root_module':{",
                        replaced(members, "USE", isStored ? referringTo("t.s[7].arn") : "{'constant_value':@}"), "}}"));
}

std::string deployment() {
    return planOf(
        {{"t.app", "'update'", "{'id':'app','spec':[{'image':'v1','replicas':2}]}",
          "{'id':'app','spec':[{'image':'v2','replicas':2}]}", "", "'name':'app'"},
         {"t.file", "'delete'", "{'id':'f','path':'scratch','read':'2026-01-01T10:00:00Z','size':5}"},
         {"t.policy", "'create'", "null", "{}", "'after_unknown':{'text':true}", "'name':'policy'"}},
        "'prior_state':{'values':{'root_module':{'resources':[{'address':'data.d.me','mode':'data','values':"
        "{'account':'one','session':'first'}}]}}},'configuration':{'root_module':{'resources':[{'mode':"
        "'managed','type':'t','name':'policy','expressions':{'text':{'references':['data.d.me.account']}}}]}}");
}

std::string deploymentWith(std::string_view from, std::string_view to) {
    return replaced(deployment(), jsonText(from), jsonText(to));
}

} // namespace

class TestExactEdits : public QObject {
    Q_OBJECT

private slots:
    void theCanonicalBytesAreAsDocumented() {
        COMPARE_TEXT(
            runCli({"canonical", "-", "--scheme", "edits2"},
                   jsonText("{'resource_changes':[{'address':'a.b','change':{'actions':['update'],'before':{'id':'x',"
                            "'spec':[{'n':1,'same':0}]},'after':{'id':'x','spec':[{'n':2,'same':0}]}}}]}"))
                .out,
            jsonText("[{'output_changes':{},'resource_changes':[{'block':null,'entry':{'address':'a.b','change':{"
                     "'actions':['update'],'edits':[[['spec',0,'n'],1,2,false]],'target':{'id':'x'}}},"
                     "'provider':null}]},{}]"));
    }

    void noChangeToAnEditedLeafPasses() {
        std::mt19937 random(23);
        for (int round = 0; round < 300; ++round) {
            const RandomObject object(random, 3);
            const Path& leaf = object.leaves.front();
            const std::string actions = round % 2 == 0 ? "'update'" : "'delete','create'";
            const auto editing = [&](const std::string& from, const std::string& to) {
                return planOf({{"t.a", actions, with(object.text, leaf, from), with(object.text, leaf, to)}});
            };
            for (const std::string& other : {editing("10", "21"), editing("10", "\"20\""), editing("10", "null"),
                                             editing("10", "[20]"), editing("10", "10"), editing("11", "20")}) {
                QVERIFY2(outcomeOf(editing("10", "20"), other) == "differs", other.c_str());
            }
        }
    }

    void whatAnUpdateLeavesAloneMayMoveAtAnyDepth() {
        std::mt19937 random(24);
        for (int round = 0; round < 300; ++round) {
            const RandomObject object(random, 1);
            const auto editing = [&](const std::string& start, const std::string& end) {
                return planOf({updating(with(object.text, object.leaves[1], start),
                                        with(with(object.text, object.leaves[1], end), object.leaves[0], "20"))});
            };
            QVERIFY2(outcomeOf(editing("30", "30"), editing("31", "31")) == "same", object.text.c_str());
            QVERIFY2(outcomeOf(editing("30", "30"), editing("31", "30")) == "differs", object.text.c_str());
        }
    }

    void noChangeToWhatFeedsAnUnknownValuePasses() {
        std::mt19937 random(25);
        for (int round = 0; round < 400; ++round) {
            const bool isUnknown = round % 4 > 0;
            const std::string plan = randomChain(random, isUnknown);
            QVERIFY2(outcomeOf(replaced(plan, "@", "1"), replaced(plan, "@", "2")) == (isUnknown ? "differs" : "same"),
                     plan.c_str());
        }
    }

    // The input is a piece of the approved plan and what stands in its place, with `|` between them.
    void aRefusalSaysWhatDiffers_data() {
        addTextRows({
            {"a scale", "'replicas':2|'replicas':9", ""},
            {"a time of what is destroyed", "T10:00|T11:00", ""},
            {"a value that feeds nothing", "first|second", ""},
            {"an edit", "v2|v3", "Resources that differ in an edit: t.app."},
            {"where an edit starts", "v1|by-hand", "Resources that differ in an edit: t.app."},
            {"another file with the same id", "scratch|precious",
             "Resources that differ in what is destroyed: t.file."},
            {"another object", "'id':'app'|'id':'new'", "Resources that differ in which object they are: t.app."},
            {"the code", "me.account']|me.session']",
             "Resources that differ in their code or their provider's settings: t.policy."},
            {"a move", "'name':'app'|'name':'app','previous_address':'t.old'",
             "Resources that differ in a move, an import or the reason for their action: t.app."},
            {"a stored value", "'one'|'two'",
             "Inputs to unknown values or provisioners that differ: data.d.me.account."},
            {"one that is gone", "'address':'data.d.me'|'address':'data.d.you'",
             "The plan lacks 1 approved input, which a receipt cannot name."},
        });
    }

    void aRefusalSaysWhatDiffers() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::string actual = deploymentWith(split(input, '|')[0], split(input, '|')[1]);
        QVERIFY(actual != deployment());
        const std::string said = refusalOf(deployment(), actual);
        COMPARE_TEXT(said.substr(said.find('\n') + 1), expected);
    }

    void aReceiptHoldsNoValueOrAddress() {
        for (const char* text : {"t.app", "data.d", "account", "image", "scratch"}) {
            VERIFY_LACKS(approve(*load(deployment()), keyedTerms()).receipt, text);
        }
    }

    void aStoredReceiptStillVerifies() {
        const Source receipt = readSource(testFile("gate/receipts/v4-keyed.json"));
        const auto said = [&](const std::string& plan) {
            return join(verify(*load(plan), receipt, keyedTerms()), "\n");
        };
        COMPARE_TEXT(said(deploymentWith("'replicas':2", "'replicas':9")), "");
        VERIFY_HAS(said(deploymentWith("v2", "v3")), "in an edit: t.app.");
        VERIFY_HAS(said(deploymentWith("'one'", "'two'")), "that differ: data.d.me.account.");
    }

    void rulesExcuseAFeedOnlyIfTheyNameIt() {
        const std::string other = deploymentWith("'one'", "'two'");
        for (const std::string path : {"session", "account"}) {
            GateTerms terms = keyedTerms();
            terms.rules = loadRules(sourceFromBytes("rules", rulesAsYaml({{"data.d.me", path, {}, "", "r"}}, "")));
            QCOMPARE(refusalOf(deployment(), other, terms).empty(), path == "account");
            QCOMPARE(compare(deployment(), other, {.rules = terms.rules}).overview.edits == Overview::Edits::Same,
                     path == "account");
        }
    }

    void anUnknownValueBecomesKnownOnlyAfterProgress() {
        const Entry first = at("t.first", creating("{}"));
        const Entry unknown = creating("{'m':{'n':1}}", "'after_unknown':{'m':{'id':true}}");
        const std::string approved = planOf({unknown, first});
        COMPARE_TEXT(outcomeOf(approved, planOf({creating("{'m':{'n':1,'id':'x'}}")})), "nothing new");
        COMPARE_TEXT(outcomeOf(approved, planOf({creating("{'m':{'n':1,'id':'x'}}"), first})), "differs");
        COMPARE_TEXT(outcomeOf(approved, planOf({creating("{'m':{'n':2,'id':'x'}}")})), "differs");
        COMPARE_TEXT(outcomeOf(approved, planOf({creating("{'m':{'n':1,'id':'x','more':null}}")})), "differs");
    }

    void plansThatAreReadDirectlyHaveTheSameFeeds() {
        const auto planReading = [](const std::string& account, const std::string& session) {
            ArchiveMembers members = membersOf(readFile(testFile("gate/feeds.tfplan")));
            members["tfstate"] =
                replaced(replaced(members["tfstate"], "first-account", account), "first-session", session);
            return loadPlan(sourceFromBytes("plan", zipOf(members)), {.readsDirectly = true});
        };
        const PlanPtr approved = planReading("one", "one");
        QCOMPARE(explain({approved, planReading("one", "two")}).overview.edits, Overview::Edits::Same);
        QCOMPARE(explain({approved, planReading("two", "one")}).overview.edits, Overview::Edits::Differ);
    }
};

const plandiff::testing::Suite<TestExactEdits> suite("exact_edits");

} // namespace exact_edits_suite

#include "tst_exact_edits.moc"
