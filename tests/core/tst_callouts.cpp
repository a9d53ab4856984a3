// The real pairs in tests/cases cover each kind. These are the edges around them.
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace callouts_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

constexpr const char* full = "{'s':[{'name':'x','in':['a','b']}]}";
constexpr const char* emptied = "{'s':[{'name':'x','in':['a']}]}";

std::string found(const std::string& left, const std::string& right, const SchemaPtr& schema = nullptr) {
    return calloutsOf(compare(left, right, {.schema = schema}));
}

std::string foundAlone(const std::string& plan, const SchemaPtr& schema = nullptr) {
    return found(plan, plan, schema);
}

Entry deleting(const std::string& address, const std::string& values) {
    return {address, "'delete'", values};
}

std::string adviceOn(const std::string& left, const std::string& right) {
    const AdviceText text = inWords(*compare(left, right).callouts.at(0).advice);
    return concat(text.evidence, "\n", text.cause, "\n", text.cure);
}

std::string blocksOf(const Report& report) {
    return join(std::ranges::find(report.review, Group::Callouts, &Row::group)->children.front().advice->snippet, "\n");
}

/// The instances of `pattern`, in which # stands for the index, go from one list of names to another.
std::string counting(const std::string& pattern, const std::vector<std::string>& before,
                     const std::vector<std::string>& after, const std::string& change = "") {
    std::vector<Entry> entries;
    for (std::size_t i = 0; i < std::max(before.size(), after.size()); ++i) {
        const auto values = [&](const std::vector<std::string>& names) {
            return i < names.size() ? "{'file':'out/" + names[i] + ".txt'}" : "null";
        };
        const char* actions = i >= before.size()
                                  ? "'create'"
                                  : (i >= after.size() ? "'delete'" : (before[i] == after[i] ? "'no-op'" : "'update'"));
        entries.push_back({replaced(pattern, "#", std::to_string(i)), actions, values(before), values(after), change});
    }
    return planOf(entries);
}

} // namespace

class TestCallouts : public QObject {
    Q_OBJECT

private slots:
    void aFlipWithNoConfigurationIsPossible() {
        COMPARE_TEXT(found(planOf({updating(full, emptied)}), planOf({updating(emptied, full)})),
                     "flip-flop possible t.a s[0].in\n");
    }

    void aListInThePlaceOfTheAttributesDoesNotFlip() {
        COMPARE_TEXT(found(planOf({updating("['a','b']", "['a']")}), planOf({updating("['a']", "['a','b']")})), "");
        const std::array<std::string, 4> shapes{full, emptied, concat("[", full, "]"), "'text'"};
        for (std::size_t choice = 0; choice < std::size_t{256}; ++choice) {
            const auto shape = [&](std::size_t digit) { return shapes.at(choice / digit % shapes.size()); };
            const Report report =
                compare(planOf({updating(shape(1), shape(4))}), planOf({updating(shape(16), shape(64))}));
            QCOMPARE(report.verdict == Verdict::ChangesDiffer, shape(1) != shape(16) || shape(4) != shape(64));
        }
    }

    void aFlipThatBothConfigurationsHoldIsCertainAndReadable() {
        const std::string config =
            configured("{'s':[{'name':{'constant_value':'x'},'in':{'constant_value':['a','b']}}]}");
        const Report report =
            compare(planOf({updating(emptied, full)}, config), planOf({updating(full, emptied)}, config));
        COMPARE_TEXT(calloutsOf(report), "flip-flop certain t.a s[0].in\n");
        VERIFY_HAS(inWords(*report.callouts[0].advice).evidence, R"(The right plan deletes "b" from s[name="x"].in)");
        COMPARE_TEXT(report.review[1].children[0].targetId, report.review[2].children[0].children[0].id);
    }

    void anElementOfAnotherParentIsNoFlip() {
        const auto other = [](const char* values) { return replaced(values, "'x'", "'y'"); };
        COMPARE_TEXT(found(planOf({updating(full, emptied)}), planOf({updating(other(emptied), other(full))})), "");
    }

    void removingAnOptionalFieldIsARevert() {
        const std::string with = "{'s':[{'p':1,'q':2,'note':'n'}]}";
        const std::string without = "{'s':[{'p':1,'q':2,'note':null}]}";
        COMPARE_TEXT(
            found(planOf({updating(with, without)}, configured("{'s':{'constant_value':[{'p':1,'q':2}]}}")),
                  planOf({updating(without, with)}, configured("{'s':{'constant_value':[{'p':1,'q':2,'note':'n'}]}}"))),
            "revert certain t.a s\n");
    }

    void aRevertedTagIsNoFlipInItsMirror() {
        const std::string with = "{'tags':{'a':'1'},'tags_all':{'a':'1'}}";
        const std::string without = "{'tags':{},'tags_all':{}}";
        COMPARE_TEXT(found(planOf({updating(with, without)}, configured("{'tags':{'constant_value':{}}}")),
                           planOf({updating(without, with)}, configured("{'tags':{'constant_value':{'a':'1'}}}"))),
                     "revert certain t.a tags\n");
    }

    void churnInBothPlansIsNoFlip() {
        const auto plan = [](const std::string& id) {
            return planOf({updating("{'s':[{'p':1,'id':'" + id + "'},{'p':2}]}", "{'s':[{'p':1},{'p':2}]}",
                                    "'after_unknown':{'s':[{'id':true},{}]}")});
        };
        COMPARE_TEXT(found(plan("a"), plan("b")), "perpetual-diff certain t.a s\nset-churn certain t.a s\n");
        COMPARE_TEXT(found(plan("a"), plan("b"), schemaOf("{'attributes':{'s':{'type':['list',['object',{}]]}}}")),
                     "perpetual-diff certain t.a s\n");
    }

    void aLoneBlockDoesNotChurnUnlessItIsASet() {
        const std::string plan = planOf({updating("{'m':[{'name':'a','uid':'1'}]}", "{'m':[{'name':'a'}]}",
                                                  "'after_unknown':{'m':[{'uid':true}]}")},
                                        configured("{'m':[{'name':{'constant_value':'a'}}]}"));
        COMPARE_TEXT(foundAlone(plan), "");
        COMPARE_TEXT(foundAlone(plan, schemaOf("{'block_types':{'m':{'nesting_mode':'set','block':{}}}}")),
                     "set-churn certain t.a m\n");
    }

    void aWrittenValueIsAnEditAndNoChurn() {
        const Entry entry = updating("{'s':[{'p':1,'on':null}]}", "{'s':[{'p':1,'on':true}]}");
        COMPARE_TEXT(foundAlone(planOf({entry}, configured("{'s':{'constant_value':[{'p':1,'on':true}]}}"))), "");
        COMPARE_TEXT(foundAlone(planOf({entry}, configured("{'s':{'constant_value':[{'p':1}]}}"))),
                     "set-churn certain t.a s\n");
    }

    void oneChangeInTwoEnvironmentsIsNotPerpetual() {
        const auto plan = [](const std::string& id, const std::string& etag) {
            return planOf({updating("{'id':'" + id + "','etag':'" + etag + "','v':1}", "{'id':'" + id + "','v':2}",
                                    "'after_unknown':{'etag':true}")});
        };
        COMPARE_TEXT(found(plan("staging", "a"), plan("prod", "b")), "");
        COMPARE_TEXT(found(plan("prod", "a"), plan("prod", "b")), "perpetual-diff certain t.a v\n");
    }

    void aValueThatDriftedBetweenPlansProvesNoApply() {
        const auto entry = [](const std::string& etag) {
            return updating("{'etag':'" + etag + "','v':1}", "{'v':2}", "'after_unknown':{'etag':true}");
        };
        const std::string drift = "'resource_drift':" + listOf({updating("{'etag':'a','v':1}", "{'etag':'b','v':1}")});
        COMPARE_TEXT(found(planOf({entry("a")}), planOf({entry("b")}, drift)), "");
    }

    void theSchemaDecidesWhatIsDropped() {
        const std::string plan = planOf({keeping("{'o':{'colour':'red'}}")},
                                        configured("{'o':{'constant_value':{'colour':'red','color':'blue'}}}"));
        COMPARE_TEXT(foundAlone(plan), "");
        COMPARE_TEXT(foundAlone(plan, schemaOf("{'attributes':{'o':{'type':['map','string']}}}")), "");
        const Report report =
            compare(plan, plan, {.schema = schemaOf("{'attributes':{'o':{'type':['object',{'colour':'string'}]}}}")});
        COMPARE_TEXT(calloutsOf(report), "dropped-key certain t.a o.color\n");
        VERIFY_HAS(inWords(*report.callouts[0].advice).cure, R"(the nearest real key is "colour")");
    }

    void eachInstanceThatDropsAKeyIsCalledOut() {
        const Entry whole = creating("{'o':{'a':'1','b':'2'}}");
        const Entry lacking = creating("{'o':{'a':'1'}}");
        const std::string plan =
            planOf({at("t.a[0]", whole), at("t.a[1]", lacking), at("t.a[2]", lacking), at("t.a[3]", whole)},
                   configured("{'o':{'constant_value':{'a':'1','b':'2'}}}"));
        COMPARE_TEXT(foundAlone(plan), "dropped-key certain t.a[1] o.b\ndropped-key certain t.a[2] o.b\n");
    }

    void aNullTagIsNotDropped() {
        COMPARE_TEXT(foundAlone(planOf({creating("{'tags':{'a':'1'}}")},
                                       configured("{'tags':{'constant_value':{'a':'1','b':null}}}"))),
                     "");
    }

    void manyRebindsAreOneRow() {
        const auto plan = [](const std::string& provider) {
            const std::string entry = "'provider_name':'" + provider + "'";
            return planOf({{.address = "t.a", .entry = entry},
                           {.address = "t.b", .entry = entry},
                           {.address = "t.c", .entry = entry}});
        };
        const Report report = compare(plan("example.com/a/p"), plan("example.com/b/p"));
        QCOMPARE(report.callouts.size(), 3U);
        COMPARE_TEXT(outline(report, Group::Callouts),
                     "t.a # provider rebind (certain)\n  the same in 2 more places # t.b and t.c\n");
        COMPARE_TEXT(found(plan("p"), plan("registry.terraform.io/a/p")), "");
    }

    void aMovedBlockIsOfferedOnlyForOneMatch() {
        const Entry fresh = at("t.new", creating("{'name':'db','tags':null}", "'after_unknown':{'id':true}"));
        const std::string values = "{'id':'1','name':'db','tags':{}}";
        const Report one = compare(planOf({}), planOf({deleting("t.old", values), fresh}));
        COMPARE_TEXT(calloutsOf(one), "likely-rename possible t.new\n");
        COMPARE_TEXT(join(one.callouts[0].advice->snippet, "\n"), "moved {\n  from = t.old\n  to   = t.new\n}");
        const Report two = compare(planOf({}), planOf({deleting("t.old", values), deleting("t.older", values), fresh}));
        QVERIFY(two.callouts.at(0).advice->snippet.empty());
        COMPARE_TEXT(found(planOf({}), planOf({deleting("t.old", replaced(values, "db", "web")), fresh})), "");
        COMPARE_TEXT(found(planOf({}), planOf({deleting("u.old", values), fresh})), "");
    }

    void aMoveThatTheOtherPlanHasIsNotOfferedAgain() {
        Entry moved = at("t.new", keeping("{'name':'db'}"));
        moved.entry = "'previous_address':'t.old'";
        const Report report = compare(
            planOf({deleting("t.old", "{'name':'db'}"), at("t.new", creating("{'name':'db'}"))}), planOf({moved}));
        COMPARE_TEXT(inWords(*report.callouts.at(0).advice).cure,
                     "Use the configuration of the right plan, which has the moved block.");
    }

    void aRenameAcrossThePlans() {
        COMPARE_TEXT(
            found(planOf({at("t.old", creating("{'name':'db'}"))}), planOf({at("t.new", creating("{'name':'db'}"))})),
            "likely-rename possible t.new\n");
    }

    void aRenamedModuleGetsOneBlock() {
        const auto renaming = [](const Entry& more) {
            return compare(
                planOf({}),
                planOf({deleting("module.a.t.x", "{'name':'x'}"), deleting("module.a.t.y", "{'name':'y'}"), more,
                        at("module.b.t.x", creating("{'name':'x'}")), at("module.b.t.y", creating("{'name':'y'}"))}));
        };
        COMPARE_TEXT(blocksOf(renaming(at("t.z", keeping("{}")))), "moved {\n  from = module.a\n  to   = module.b\n}");
        VERIFY_HAS(blocksOf(renaming(at("module.a.t.stays", keeping("{}")))), "from = module.a.t.y\n");
        VERIFY_HAS(blocksOf(renaming(at("module.b.t.exists", keeping("{}")))), "from = module.a.t.y\n");
    }

    void aRenameAcrossTypesIsRemovedAndImported() {
        const auto renaming = [](const std::string& marks) {
            return compare(planOf({}),
                           planOf({{"t.a[0]", "'delete'", "{'id':'ns/${db}','name':'db'}", "null", marks},
                                   at("t_v1.a[0]", creating("{'name':'db'}", "'after_unknown':{'id':true}"))}));
        };
        COMPARE_TEXT(blocksOf(renaming("")), "removed {\n  from = t.a\n  lifecycle { destroy = false }\n}\n"
                                             "import {\n  to = t_v1.a[0]\n  id = \"ns/$${db}\"\n}");
        VERIFY_LACKS(everythingShown(renaming("'before_sensitive':{'id':true}")), "ns/");
    }

    void anIndexShiftNamesItsItemAndMovesToKeys() {
        const std::vector<std::string> all{"amber", "birch", "cedar"};
        const Report report = compare(counting("t.a[#]", all, all), counting("t.a[#]", all, {"amber", "cedar"}));
        COMPARE_TEXT(calloutsOf(report), "index-shift certain t.a[1] file\n");
        VERIFY_HAS(inWords(*report.callouts[0].advice).evidence,
                   R"(only "birch" leaves the list. 1 other item only shifts)");
        COMPARE_TEXT(blocksOf(report), "moved {\n  from = t.a[0]\n  to   = t.a[\"amber\"]\n}\n"
                                       "moved {\n  from = t.a[2]\n  to   = t.a[\"cedar\"]\n}");
        VERIFY_HAS(reviewOf(report), "only as the indexes shift, which replaces or destroys 1: t.a[2] and t.a[1]\n");
        const std::string entering = counting("module.m[#].t.a", {"birch"}, {"amber", "birch"});
        VERIFY_HAS(adviceOn(entering, entering), R"(In both plans, only "amber" enters the list.)");
        VERIFY_HAS(blocksOf(compare(entering, entering)), "from = module.m[0]\n  to   = module.m[\"birch\"]");
    }

    void whatOnlyLooksLikeAShiftIsNone() {
        COMPARE_TEXT(foundAlone(counting("t.a[#]", {"1", "2", "3"}, {"2", "3", "4"})), "");
        COMPARE_TEXT(foundAlone(counting("t.a[#]", {"amber", "birch", "cedar"}, {"amber", "dune"})), "");
    }

    void aSecretIsNoKey() {
        const std::string plan = counting("t.a[#]", {"osprey", "marmot"}, {"marmot"},
                                          "'before_sensitive':{'file':true},'after_sensitive':{'file':true}");
        const Report report = compare(planOf({}), plan);
        VERIFY_HAS(inWords(*report.callouts.at(0).advice).evidence, "a hidden item leaves");
        VERIFY_LACKS(everythingShown(report), "osprey");
        VERIFY_LACKS(everythingShown(report), "marmot");
    }

    void aRespeltValueIsPossiblyPerpetualWithNoDrift() {
        COMPARE_TEXT(foundAlone(planOf({at("vault_role.a", updating("{'ttl':'172800'}", "{'ttl':'48h'}"))})),
                     "perpetual-diff possible vault_role.a ttl\n");
        COMPARE_TEXT(foundAlone(planOf({at("vault_role.a", updating("{'ttl':'172800'}", "{'ttl':'47h'}"))})), "");
    }

    void whatKeepsArrivingWasNotLostAndAGrantIsNeverIgnored() {
        const auto advice = [](const std::string& attribute) {
            const std::string without = "{'" + attribute + "':{}}";
            const std::string with = "{'" + attribute + "':{'extra':'x'}}";
            const std::string plan =
                planOf({updating(with, without)}, "'resource_drift':" + listOf({updating(without, with)}));
            return adviceOn(plan, plan);
        };
        VERIFY_HAS(advice("tags"), "Something outside Terraform adds it, and each apply removes it.");
        VERIFY_HAS(advice("tags"), "ignore_changes");
        VERIFY_LACKS(advice("members"), "ignore_changes");
    }

    void aValueThatIsStoredAndNotThereMayComeOfAFailedApply() {
        const Entry entry = updating("{'id':'a','image':'1.4'}", "{'id':'a','image':'1.5'}");
        VERIFY_HAS(adviceOn(planOf({entry}),
                            planOf({entry}, "'resource_drift':" + listOf({updating(entry.after, entry.before)}))),
                   "Or the apply failed here");
    }

    void anUpgradeDoesNotChurn() {
        const Entry entry = updating("{'s':[{'p':1,'note':''},{'p':2}]}", "{'s':[{'p':1,'note':null},{'p':2}]}");
        COMPARE_TEXT(found(planOf({keeping(entry.before)}), planOf({entry})), "set-churn certain t.a s\n");
        COMPARE_TEXT(found(planOf({keeping("{'s':[{'p':1},{'p':2}],'dropped':1}")}), planOf({entry})), "");
    }

    void aTargetedPlanIsPartial() {
        COMPARE_TEXT(found(planOf({}, "'complete':false"), planOf({}, "'complete':true")), "partial-plan certain\n");
    }
};

const plandiff::testing::Suite<TestCallouts> suite("callouts");

} // namespace callouts_suite

#include "tst_callouts.moc"
