// How two plans relate, and the statements that rest on it: causes, drift, folds and diffs that never settle.
#include "core/compare/comparison.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace truth_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::string relationOf(const std::string& left, const std::string& right) {
    constexpr std::array names{"not known", "one state", "applied", "state moved", "two states"};
    const Relation relation = comparePlans({load(left), load(right)}, nullptr, {}).relation;
    return concat(names.at(static_cast<std::size_t>(relation.kind)),
                  relation.earlier ? concat(" ", nameOf(*relation.earlier)) : "");
}

std::string drifting(const std::string& before, const std::string& after) {
    return "'resource_drift':" + listOf({updating(before, after)});
}

Entry replacing(const std::string& before, const std::string& after, const std::string& change) {
    return {.actions = "'delete','create'", .before = before, .after = after, .change = change};
}

std::string allText(const std::string& left, const std::string& right) {
    return render(compare(left, right), Format::Text, {.everyRow = true});
}

std::string found(const std::string& left, const std::string& right) {
    return calloutsOf(compare(left, right));
}

} // namespace

class TestTruth : public QObject {
    Q_OBJECT

private slots:
    void howPlansRelate() {
        const Entry other = at("t.b", keeping("{'id':'b'}"));
        const std::string first = planOf({updating("{'id':'a','v':1}", "{'id':'a','v':2}"), other});
        const std::string second = planOf({updating("{'id':'a','v':2}", "{'id':'a','v':3}"), other});
        COMPARE_TEXT(relationOf(first, planOf({updating("{'id':'a','v':1}", "{'id':'a','v':3}"), other})), "one state");
        COMPARE_TEXT(relationOf(first, planOf({updating("{'id':'a','v':7}", "{'id':'a','v':2}"), other},
                                              drifting("{'id':'a','v':1}", "{'id':'a','v':7}"))),
                     "one state");
        COMPARE_TEXT(relationOf(first, second), "applied left");
        COMPARE_TEXT(relationOf(second, first), "applied right");
        COMPARE_TEXT(relationOf(first, planOf({updating("{'id':'a','v':7}", "{'id':'a','v':8}"), other})),
                     "state moved");
        COMPARE_TEXT(relationOf(first, replaced(replaced(second, "\"a\"", "\"x\""), "\"b\"", "\"y\"")), "two states");
        COMPARE_TEXT(relationOf(planOf({creating("{'v':1}")}), planOf({creating("{'v':2}")})), "not known");
    }

    void anEnvironmentToBeCreatedIsNotTheOneThatExists() {
        const auto both = [](const Entry& entry) { return planOf({entry, at("t.b", entry)}); };
        COMPARE_TEXT(relationOf(both(creating("{'name':'prod'}")), both(keeping("{'id':'1','name':'dev'}"))),
                     "two states");
        COMPARE_TEXT(relationOf(both(creating("{'name':'dev'}")), both(keeping("{'id':'1','name':'dev'}"))),
                     "applied left");
    }

    void twoEnvironmentsNeitherFlipNorRepeat() {
        const auto plan = [](const std::string& id, const std::string& before, const std::string& after) {
            const auto values = [&](const std::string& rest) { return "{'id':'" + id + "'," + rest + "}"; };
            return planOf({updating(values(before), values(after)), at("t.b", keeping("{'id':'b" + id + "'}"))},
                          drifting(values(after), values(before)));
        };
        const std::string left = plan("dev", "'s':['x'],'v':1", "'s':[],'v':2");
        COMPARE_TEXT(found(left, plan("prod", "'s':[],'v':1", "'s':['x'],'v':2")), "");
        VERIFY_LACKS(allText(left, plan("prod", "'s':[],'v':1", "'s':['x'],'v':2")), "outside Terraform");
        VERIFY_HAS(found(left, plan("dev", "'s':[],'v':1", "'s':['x'],'v':2")), "flip-flop possible");
    }

    void whatRemainsOfAPartlyAppliedPlanIsNotPerpetual() {
        const Entry pending = updating("{'id':'a','v':1}", "{'id':'a','v':2}");
        COMPARE_TEXT(found(planOf({pending, at("t.b", creating("{}", "'after_unknown':{'id':true}"))}),
                           planOf({pending, at("t.b", keeping("{'id':'b'}"))})),
                     "");
    }

    void aPendingEditToADefaultTagIsNeitherDriftNorPerpetual() {
        const std::string stored = "{'id':'a','tags':{},'tags_all':{'Team':'old'}}";
        const std::string read = "{'id':'a','tags':{'Team':'old'},'tags_all':{'Team':'old'}}";
        const std::string editing =
            planOf({updating(read, "{'id':'a','tags':{},'tags_all':{'Team':'new'}}")}, drifting(stored, read));
        COMPARE_TEXT(found(editing, editing), "");
        VERIFY_LACKS(allText(planOf({keeping(stored)}), editing), "outside Terraform");
    }

    void anAttributeThatANewerProviderAddsWasNotChangedOutside() {
        const std::string newer = planOf({keeping("{'id':'a','region':'r'}")},
                                         drifting("{'id':'a','region':null}", "{'id':'a','region':'r'}"));
        VERIFY_LACKS(allText(planOf({keeping("{'id':'a'}")}), newer), "outside Terraform");
        const std::string tagged = planOf({updating("{'id':'a','tags':{'x':'1'}}", "{'id':'a','tags':null}")},
                                          drifting("{'id':'a','tags':null}", "{'id':'a','tags':{'x':'1'}}"));
        VERIFY_HAS(allText(planOf({keeping("{'id':'a','tags':null}")}), tagged), "changed outside Terraform");
    }

    void onlyTheEditForcesTheReplacement() {
        const std::string before = R"({'id':'a','doc':'{\'image\':\'1\',\'mounts\':[]}'})";
        const std::string rows = outline(compare(
            planOf({keeping(before)}),
            planOf({replacing(before, R"({'id':'a','doc':'{\'image\':\'2\'}'})", "'replace_paths':[['doc']]")})));
        VERIFY_HAS(rows, "\"2\" # forces replacement");
        QCOMPARE(rows.find("forces replacement"), rows.rfind("forces replacement"));
    }

    void eachStringThatAForcingSetGainsOrLosesForces() {
        const std::string before = "{'env':['A=1','B=2']}";
        const std::string rows =
            outline(describe(load(planOf({replacing(before, "{'env':['B=2','C=3']}", "'replace_paths':[['env']]")}))));
        VERIFY_HAS(rows, "\"A=1\" → (absent) # forces replacement");
        VERIFY_HAS(rows, "(absent) → \"C=3\" # forces replacement");
    }

    void aFlippingElementIsNotBlamedOnItsSiblingsEdit() {
        const auto config = [](const std::string& value) {
            return configured("{'s':{'constant_value':[{'name':'flips','v':'1'},{'name':'edited','v':'" + value +
                              "'}]}}");
        };
        const std::string both = "{'s':[{'name':'edited','v':'1'},{'name':'flips','v':'1'}]}";
        const std::string one = "{'s':[{'name':'edited','v':'1'}]}";
        const Report report =
            compare(planOf({updating(both, one)}, config("1")),
                    planOf({updating(one, "{'s':[{'name':'edited','v':'2'},{'name':'flips','v':'1'}]}")}, config("2")));
        COMPARE_TEXT(calloutsOf(report), "flip-flop certain t.a s\n");
        const std::string rows = outline(report);
        VERIFY_HAS(rows, "\"2\" # edited in the configuration");
        QCOMPARE(rows.find("edited in the"), rows.rfind("edited in the"));
    }

    void nullForEmptyBesideAnEditedRuleIsNeitherFlipNorChurn() {
        const auto rules = [](const std::string& from, const std::string& note) {
            return "{'s':[{'port':22,'from':[" + from + "],'note':''},{'port':80,'from':['z'],'note':" + note + "}]}";
        };
        const auto config = [](const std::string& from) {
            return configured("{'s':{'constant_value':[{'port':22,'from':[" + from + "]},{'port':80,'from':['z']}]}}");
        };
        COMPARE_TEXT(found(planOf({creating(rules("'a'", "''"))}, config("'a'")),
                           planOf({updating(rules("'a'", "''"), rules("'a','b'", "null"))}, config("'a','b'"))),
                     "");
    }

    void aRangeThatIsAddedAndThenMovedIsNoRevert() {
        const auto rules = [](const std::string& first, const std::string& second) {
            return "{'s':[{'port':22,'from':['a'" + first + "]},{'port':80,'from':['z'" + second + "]}]}";
        };
        COMPARE_TEXT(found(planOf({updating(rules("", ""), rules(",'b'", ""))}),
                           planOf({updating(rules(",'b'", ""), rules("", ",'b'"))})),
                     "");
    }

    void adviceNamesNoAttributeThatIsWritten() {
        const std::string config = configured("{'s':{'constant_value':[{'on':false,'in':['a']}]}}");
        const std::string full = "{'s':[{'on':false,'spare':true,'in':['a']}]}";
        const std::string emptied = "{'s':[{'on':false,'spare':true,'in':[]}]}";
        const Report report =
            compare(planOf({updating(full, emptied)}, config), planOf({updating(emptied, full)}, config));
        VERIFY_HAS(inWords(*report.callouts.at(0).advice).cure, "Write \"spare\" in the configuration.");
    }

    void aValueOfADeletedResourceDoesNotReadAsKept() {
        const Report report =
            compare(planOf({updating("{'n':1}", "{'n':2}")}), planOf({{.actions = "'delete'", .before = "{'n':1}"}}));
        VERIFY_HAS(render(report, Format::Text), "1 → 2  │  1 → (removed)");
    }

    void aListIsNotCalledASet() {
        const auto plan = [](const std::string& first, const std::string& second) {
            const auto rules = [&](const std::string& id) {
                return "{'s':[{'a':'" + first + "','b':1" + id + "},{'a':'" + second + "','b':1" + id + "}]}";
            };
            return planOf({updating(rules(",'id':'7'"), rules(""), "'after_unknown':{'s':[{'id':true},{'id':true}]}")});
        };
        COMPARE_TEXT(found(plan("y", "x"), plan("y", "x")), "");
        VERIFY_HAS(inWords(*compare(plan("x", "y"), plan("x", "y")).callouts.at(0).advice).cause, "If this is a set");
    }

    void setsWhoseIdsAreReplacedOnEachApplyChurnForEver() {
        const auto plan = [](const std::string& id, const std::string& enabled) {
            return planOf({updating("{'id':'a','s':[{'p':1,'on':" + enabled + ",'id':'" + id +
                                        "1'},{'p':2,'on':true,'id':'" + id + "2'}]}",
                                    "{'id':'a','s':[{'p':1,'on':true},{'p':2,'on':true}]}",
                                    "'after_unknown':{'s':[{'id':true},{'id':true}]}")},
                          configured("{'s':{'constant_value':[{'p':1},{'p':2}]}}"));
        };
        for (const char* enabled : {"true", "null"}) {
            COMPARE_TEXT(found(plan("x", enabled), plan("y", enabled)),
                         "perpetual-diff certain t.a s\nset-churn certain t.a s\n");
        }
        VERIFY_HAS(inWords(*compare(plan("x", "null"), plan("y", "null")).callouts.at(0).advice).evidence,
                   "s[p=1].on null → true. ");
    }

    void aDiffThatForcesAReplacementForEverNamesItsCause() {
        const auto plan = [](const std::string& id) {
            return planOf({replacing("{'id':'" + id + "','zone':'EU','tags':{}}", "{'zone':'eu','tags':null}",
                                     "'after_unknown':{'id':true},'replace_paths':[['zone']]")});
        };
        const Report report = compare(plan("1"), plan("2"));
        COMPARE_TEXT(calloutsOf(report), "perpetual-diff certain t.a zone\n");
        VERIFY_HAS(inWords(*report.callouts.at(0).advice).evidence,
                   R"(zone "EU" → "eu" (only letter case differs). That forces a replacement.)");
    }

    void anUnknownFromAnotherResourceIsNoTimestamp() {
        const auto plan = [](const std::string& time, const std::string& expression) {
            return planOf({updating("{'id':'a','v':'" + time + "'}", "{'id':'a'}", "'after_unknown':{'v':true}"),
                           at("t.b", creating("{}", "'after_unknown':{'at':true}"))},
                          configured("{'v':" + expression + "}"));
        };
        const auto twice = [&](const std::string& expression) {
            return found(plan("2026-01-01T10:00:00Z", expression), plan("2026-01-02T10:00:00Z", expression));
        };
        COMPARE_TEXT(twice("{}"), "perpetual-diff certain t.a v\n");
        COMPARE_TEXT(twice("{'references':['t.b.at','t.b']}"), "");
    }

    void aChangedReferenceOfAnOutputIsNoEcho() {
        const auto plan = [](const std::string& name) {
            return planOf({}, "'output_changes':{'o':{'actions':['update'],'before':'" + name +
                                  "','after_unknown':true}},"
                                  "'configuration':{'root_module':{'outputs':{'o':{'expression':{'references':['t." +
                                  name + "']}}}}}");
        };
        VERIFY_HAS(render(compare(plan("first"), plan("second")), Format::Text), "(uses t.second)");
    }

    void twoProvidersOfOneTypeAreTerraformsOwnInstability() {
        const auto plan = [](const std::string& owner) {
            return planOf({}, "'configuration':{'provider_config':{'a':{'full_name':'r/a/null'},'b':{'full_name':'r/b/"
                              "null'},'null':{'full_name':'r/" +
                                  owner + "/null'}}}");
        };
        const Report report = compare(plan("a"), plan("b"));
        QCOMPARE(report.verdict, Verdict::ContextDiffers);
        VERIFY_HAS(outline(report, Group::Context), "not an edit");
        VERIFY_LACKS(headlineOf(report), "configuration");
        VERIFY_LACKS(outline(compare(plan("a"), plan("c")), Group::Context), "not an edit");
    }
};

const plandiff::testing::Suite<TestTruth> suite("truth");

} // namespace truth_suite

#include "tst_truth.moc"
