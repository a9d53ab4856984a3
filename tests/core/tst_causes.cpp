// What each difference is put down to, and the chains that end in a destroy. tst_real_causes does the same on real
// plans.
#include "core/causes/causes.h"
#include "core/rules/rules_file.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace causes_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

/// `uses("var.a t.b.id")` is an expression with those references.
std::string uses(std::string_view references) {
    return concat("{'references':['", replaced(references, " ", "','"), "']}");
}

std::string block(const std::string& address, const std::string& expressions, const std::string& more = "") {
    return concat("{'address':'", address, "','provider_config_key':'t','expressions':{", expressions, "}", more, "}");
}

std::string code(const std::vector<std::string>& blocks, const std::string& more = "",
                 const std::string& provider = "") {
    return concat("'configuration':{'provider_config':{'t':{", provider, "}},'root_module':{'resources':[",
                  join(blocks, ","), "]", more, "}}");
}

std::string variables(const std::vector<std::pair<std::string, std::string>>& values) {
    std::vector<std::string> members;
    members.reserve(values.size());
    for (const auto& [name, value] : values) {
        members.push_back(concat("'", name, "':{'value':", value, "}"));
    }
    return concat(",'variables':{", join(members, ","), "}");
}

Entry replacing(const std::string& address, const std::string& before, const std::string& after,
                const std::string& unknown, const std::string& forcing) {
    return {address, "'delete','create'", before, after,
            concat("'after_unknown':{", unknown, "},'replace_paths':[['", forcing, "']]")};
}

PlanPtr savedWith(const std::string& plan, const std::string& source) {
    return std::make_shared<NormalizedPlan>(
        readPlanInput(sourceFromBytes("plan", plan), {}),
        std::make_shared<SavedFacts>(SavedFacts{.files = {{"", "main.tf", jsonText(source)}}}));
}

/// A line for each root with what it accounts for, sorted, and then one for each chain of several steps.
std::string inLines(const Causes& causes) {
    std::vector<std::string> lines;
    for (const RootCause& root : causes.roots) {
        std::string line(trimmed(concat(nameOf(root.kind), " ", root.subject, " ", root.argument)));
        line += root.location.file.empty() ? "" : concat(" line ", std::to_string(root.location.line));
        line += root.suspects.empty() ? ":" : concat(" (", join(root.suspects, " "), "):");
        for (const Finding* finding : root.findings) {
            line += concat(" ", finding->name);
        }
        lines.push_back(line);
    }
    std::ranges::sort(lines);
    for (const Chain& chain : causes.chains) {
        constexpr std::array links{"",           " unknown> ", " changed> ", " depends_on> ",
                                   " pending> ", " trigger> ", " count> "};
        std::string line;
        for (const ChainStep& step : chain.steps) {
            line += concat(links.at(static_cast<std::size_t>(step.link)),
                           step.through.empty() ? "" : concat("(", step.through, ") "), step.entry->address,
                           step.path.empty() ? "" : ".", formatPath(step.path));
        }
        for (const ChainStep& other : chain.others) {
            line += concat(" +", other.entry->address);
        }
        lines.resize(lines.size() + (chain.steps.size() > 1 ? 1 : 0), line);
    }
    return join(lines, "\n");
}

std::string why(const PerSide<PlanPtr>& plans) {
    return inLines(findCauses({&plans.left->plan(), &plans.right->plan()}, comparePlans(plans, nullptr, {}), {}));
}

std::string why(const std::string& left, const std::string& right) {
    return why({load(left), load(right)});
}

std::string whyAlone(const std::string& text) {
    const PlanPtr plan = load(text);
    return inLines(findCauses(plan->plan(), compareWithNothing(plan->plan(), nullptr, {}), {}));
}

/// `t.a.v` is written as `expression`, and goes from `before` to `after` in the right plan only, as `var.x` does.
std::string whyEdited(const std::string& expression, const PerSide<std::string>& values,
                      const PerSide<std::string>& variable) {
    const std::string config = code({block("t.a", "'v':" + expression)});
    const auto object = each(values, [](const std::string& value) { return "{'id':'a','v':" + value + "}"; });
    return why(planOf({keeping(object.left)}, config + variables({{"x", variable.left}})),
               planOf({updating(object.left, object.right)}, config + variables({{"x", variable.right}})));
}

/// A queue's tag is edited, a module depends on the queue, and two of its resources take a name from a data source.
std::string cascade(bool isEdited) {
    const std::string config =
        code({block("t.queue", "'tag':" + uses("var.x"))},
             concat(",'module_calls':{'app':{'depends_on':['t.queue'],'module':{'resources':[",
                    block("data.t.here", ""), ",", block("t.table", "'name':" + uses("data.t.here.region data.t.here")),
                    ",", block("t.copy", "'name':" + uses("t.table.id t.table")), "]}}}"));
    const std::string queue = "{'id':'q','tag':'dev'}";
    const std::string table = "{'id':'orders-eu','name':'orders-eu'}";
    if (!isEdited) {
        return planOf({at("module.app.t.copy", keeping(table)), at("module.app.t.table", keeping(table)),
                       at("t.queue", keeping(queue))},
                      config + variables({{"x", "'dev'"}}) +
                          ",'prior_state':{'values':{'root_module':{'resources':[{'address':'module.app.data.t.here','"
                          "mode':'data','values':{'region':'eu'}}]}}}");
    }
    return planOf({{"module.app.data.t.here", "'read'", "null", "{}", "'after_unknown':{'region':true}",
                    "'action_reason':'read_because_dependency_pending'"},
                   replacing("module.app.t.copy", table, "{}", "'id':true,'name':true", "name"),
                   replacing("module.app.t.table", table, "{}", "'id':true,'name':true", "name"),
                   at("t.queue", updating(queue, "{'id':'q','tag':'ops'}"))},
                  config + variables({{"x", "'ops'"}}));
}

} // namespace

class TestCauses : public QObject {
    Q_OBJECT

private slots:
    void aDestroyPlanIsPutDownToItsOption() {
        const std::string config = code({block("t.a", "", ",'for_each_expression':" + uses("var.x")),
                                         block("t.b", "", ",'for_each_expression':" + uses("t.a"))}) +
                                   variables({{"x", "['k']"}});
        const auto planWith = [&](const std::string& actions, const std::string& reason) {
            const std::string after = actions == "'no-op'" ? "{'id':'k'}" : "null";
            return planOf({{"t.a[\\'k\\']", actions, "{'id':'k'}", after, "", reason},
                           {"t.b[\\'k\\']", actions, "{'id':'k'}", after, "", reason}},
                          config);
        };
        const std::string destroying = planWith("'delete'", "");
        const std::string both = R"(unexplained: t.a["k"] t.b["k"])";
        COMPARE_TEXT(whyAlone(destroying), both);
        COMPARE_TEXT(why(planWith("'no-op'", ""), destroying), both);
        VERIFY_HAS(reviewOf(describe(load(destroying))), "The option -destroy");
        VERIFY_HAS(reviewOf(compare(destroying, planWith("'no-op'", ""))), "The option -destroy");
        VERIFY_LACKS(reviewOf(describe(load(planWith("'delete'", "'action_reason':'delete_because_each_key'")))),
                     "-destroy");
    }

    /// As OpenTofu writes a plan with `-target` or `-exclude`.
    void aPlanThatLeavesSomeOutNeedsNoMark() {
        const std::string rest =
            code({block("t.a", ""), block("t.b", ""), block("t.c", "")},
                 ",'outputs':{'o':{'expression':" + uses("t.b") + "}}") +
            ",'prior_state':{'values':{'root_module':{'resources':[{'address':'t.a','values':{'id':'a'}},"
            "{'address':'t.b','values':{'id':'b'}}]}}}";
        const std::string whole = planOf(
            {keeping("{'id':'a'}"), at("t.b", updating("{'id':'b'}", "{'id':'b','v':1}")), at("t.c", creating("{}"))},
            rest + ",'output_changes':{'o':{'actions':['create'],'after':1}}");
        const std::string partial = planOf({keeping("{'id':'a'}")}, rest);
        COMPARE_TEXT(why(whole, partial), "unexplained: t.b t.c output.o");
        VERIFY_HAS(reviewOf(compare(whole, partial)), "left some resources out");
        VERIFY_LACKS(reviewOf(compare(whole, partial)), "Not explained");
        VERIFY_HAS(calloutsOf(describe(load(partial))), "partial-plan");
        COMPARE_TEXT(calloutsOf(describe(load(planOf({}, rest)))), "");
    }

    void aVariableThatIsReferredToIsTheCause() {
        COMPARE_TEXT(whyEdited(uses("var.x"), {"'app:1.4'", "'app:1.5'"}, {"'1.4'", "'1.5'"}), "variable var.x: t.a");
        COMPARE_TEXT(whyEdited(uses("var.x"), {"365", "1"}, {"false", "'true'"}), "variable var.x: t.a");
    }

    void aVariableBehindALocalIsTheCauseOnlyIfItsValuesAccountForTheDifference() {
        COMPARE_TEXT(whyEdited(uses("local.l"), {"'app:1.4'", "'app:1.5'"}, {"'1.4'", "'1.5'"}), "variable var.x: t.a");
        COMPARE_TEXT(whyEdited(uses("local.l"), {"[80]", "[80,3389]"}, {"[]", "[3389]"}), "variable var.x: t.a");
        COMPARE_TEXT(whyEdited(uses("local.l"), {"[{'v':'10.0.0.0/24'}]", "[{'v':'10.0.0.0/28'}]"},
                               {"['10.0.0.0/24']", "['10.0.0.0/28']"}),
                     "variable var.x: t.a");
        COMPARE_TEXT(whyEdited(uses("local.l"), {"'info'", "'debug'"}, {"'1.4'", "'1.5'"}),
                     "unexplained (local.l): t.a");
        COMPARE_TEXT(whyEdited(uses("local.l"), {"'t2.micro'", "'t3.micro'"}, {"2", "3"}),
                     "unexplained (local.l): t.a");
    }

    void whatAVariableLeavesOverIsUnexplained() {
        const std::string both = "unexplained (var.x): t.a\nvariable var.x: t.a";
        COMPARE_TEXT(whyEdited(uses("var.x"), {"'app:1.4 auth=on'", "'app:1.5 auth=off'"}, {"'1.4'", "'1.5'"}), both);
        COMPARE_TEXT(
            whyEdited(uses("var.x"), {"{'tag':'1.4','auth':true}", "{'tag':'1.5','auth':false}"}, {"'1.4'", "'1.5'"}),
            both);
    }

    void onlyThePartOfAVariableThatIsTakenCounts() {
        COMPARE_TEXT(whyEdited(uses("var.x.a var.x"), {"1", "2"}, {"{'a':0,'b':1}", "{'a':0,'b':2}"}),
                     "unexplained: t.a");
    }

    void aConstantIsAnEditToTheCode() {
        const auto plan = [](const Entry& entry, const std::string& value, const std::string& variable) {
            return planOf({entry},
                          code({block("t.a", "'v':{'constant_value':" + value + "}")}) + variables({{"x", variable}}));
        };
        COMPARE_TEXT(why(plan(keeping("{'v':'old'}"), "'old'", "'old'"),
                         plan(updating("{'v':'old'}", "{'v':'new'}"), "'new'", "'new'")),
                     "code t.a v: t.a");
    }

    void aClockIsTheCauseOfItsOwnRowAlone() {
        const std::string config = code({block("t.a", "'v':" + uses("local.l")), block("t.b", "")});
        COMPARE_TEXT(
            why(planOf({keeping("{'v':1}"), at("t.b", keeping("{'etag':'1'}"))}, config),
                planOf({updating("{'v':1}", "{'v':2}"), at("t.b", keeping("{'etag':'2'}"))},
                       config + ",'resource_drift':" + listOf({at("t.b", updating("{'etag':'1'}", "{'etag':'2'}"))}))),
            "outside t.b: t.b\nunexplained (local.l): t.a");
    }

    void twoImportsThatReadDifferentlyAreNotTwoStates() {
        const auto plan = [](const std::string& hash) {
            return planOf({keeping("{'id':'a','hash':'" + hash + "'}", "'importing':{'id':'a'}")},
                          code({block("t.a", "")}));
        };
        COMPARE_TEXT(why(plan("1"), plan("2")), "outside t.a: t.a");
    }

    void theStateIsACause() {
        const std::string config = code({block("t.a", "'v':{'constant_value':2}")});
        const auto plan = [&](const Entry& entry, const std::string& more = "") {
            return planOf({entry, at("t.b", entry)}, config + more);
        };
        const Entry pending = updating("{'id':'a','v':1}", "{'id':'a','v':2}");
        COMPARE_TEXT(why(plan(pending), plan(keeping("{'id':'a','v':2}"))), "applied: t.a t.b");
        COMPARE_TEXT(why(plan(keeping("{'id':'z','v':2}")), plan(keeping("{'id':'a','v':2}"))), "two-states: t.a t.b");
        COMPARE_TEXT(why(planOf({keeping("{'id':'a','v':2}")}, config),
                         planOf({pending}, config + ",'resource_drift':" +
                                               listOf({updating("{'id':'a','v':2}", "{'id':'a','v':1}")}))),
                     "outside t.a: t.a");
    }

    void anUpgradeIsNoStateThatMoved() {
        const auto plan = [](const std::string& values, const std::string& version) {
            Entry entry = keeping(values);
            entry.entry = "'provider_name':'example.com/a/t'";
            return planOf({entry}, code({block("t.a", "")}, "", "'version_constraint':'" + version + "'"));
        };
        const PerSide<PlanPtr> plans{load(plan("{'id':'/a/serverfarms','m':[{'v':1}]}", "1.0")),
                                     load(plan("{'id':'/a/serverFarms','m':{'v':1}}", "2.0"))};
        COMPARE_TEXT(why(plans), "provider t: t.a");
        QCOMPARE(comparePlans(plans, nullptr, {}).relation.kind, Relation::Kind::OneState);
    }

    void aNewMovedBlockIsNoApply() {
        Entry moved = at("t.new", keeping("{'id':'1'}"));
        moved.entry = "'previous_address':'t.old'";
        const std::string more = code({block("t.new", "")}) + ",'prior_state':{'values':{}}";
        const PerSide<PlanPtr> plans{
            load(planOf({at("t.new", creating("{}")), {"t.old", "'delete'", "{'id':'1'}"}}, more)),
            load(planOf({moved}, more))};
        COMPARE_TEXT(why(plans), "code: t.new t.new");
        QCOMPARE(comparePlans(plans, nullptr, {}).relation.kind, Relation::Kind::OneState);
    }

    void defaultTagsComeFromTheProvidersBlock() {
        const auto plan = [](const std::string& build) {
            return planOf({updating("{'all':{'Build':'1000'}}", "{'all':{'Build':'" + build + "'}}")},
                          code({block("t.a", "")}, "", "'expressions':{'defaults':" + uses("var.x") + "}") +
                              variables({{"x", "'" + build + "'"}}));
        };
        COMPARE_TEXT(why(plan("1001"), plan("1002")), "variable var.x: t.a");
    }

    void instancesComeAndGoWithTheirForEach() {
        const std::string config = code({block("t.a", "", ",'for_each_expression':" + uses("var.x"))});
        const Entry first = at("t.a[\\'one\\']", keeping("{}"));
        COMPARE_TEXT(
            why(planOf({first}, config + variables({{"x", "['one']"}})),
                planOf({first, at("t.a[\\'two\\']", creating("{}"))}, config + variables({{"x", "['one','two']"}}))),
            "variable var.x: t.a[\"two\"]");
    }

    void aResourceComesAndGoesWithWhatEnablesIt() {
        const std::string source = "variable 'on' {}\nresource 't' 'a' {\n  lifecycle { enabled = var.on }\n}\n";
        const std::string config = code({block("t.a", "")}, ",'variables':{'on':{}}");
        COMPARE_TEXT(
            why({savedWith(planOf({keeping("{}")}, config + variables({{"on", "true"}})), source),
                 savedWith(planOf({{"t.a", "'delete'", "{}"}}, config + variables({{"on", "false"}})), source)}),
            "variable var.on line 1: t.a");
    }

    void aVariableThatFeedsTheValuesOfAForEachIsNotBlamedForAKey() {
        const std::string config =
            code({block("t.a", "'v':" + uses("each.value"), ",'for_each_expression':" + uses("var.x"))});
        const auto planWith = [&](const std::string& stage, const std::string& key) {
            return planOf({at("t.a[\\'host\\']", creating("{'v':'api." + stage + ".test'}")),
                           at("t.a[\\'" + key + "\\']", creating("{'v':'info'}"))},
                          config + variables({{"x", "'" + stage + "'"}}));
        };
        const std::string lines = why(planWith("staging", "level"), planWith("production", "log"));
        VERIFY_HAS(lines + "\n", "variable var.x: t.a[\"host\"]\n");
        VERIFY_HAS(lines, "unexplained (var.x): t.a[\"level\"] t.a[\"log\"]");
    }

    void aChainGoesThroughDependsOnAndADeferredRead() {
        const std::string chain = "t.queue.tag depends_on> (module.app) module.app.data.t.here unknown> "
                                  "module.app.t.table.name +module.app.t.copy";
        const std::string root =
            "variable var.x: module.app.data.t.here module.app.t.copy module.app.t.table t.queue\n";
        COMPARE_TEXT(why(cascade(false), cascade(true)), root + chain);
        COMPARE_TEXT(why(cascade(true), cascade(false)), root + chain);
        COMPARE_TEXT(whyAlone(cascade(true)), root + chain);
    }

    void theReportTellsTheChainOnceRootFirst() {
        const std::string chain =
            "t.queue is updated (tag),\n"
            "so module.app.data.t.here is not read until apply, because of the depends_on of module.app,\n"
            "so module.app.t.table is replaced, because its name is unknown. That also destroys module.app.t.copy.\n";
        const Report report = compare(cascade(false), cascade(true));
        VERIFY_HAS(reviewOf(report), jsonText("var.x 'dev' │ 'ops' # 4 resources\n") + chain);
        VERIFY_HAS(reviewOf(describe(load(cascade(true)))), chain);
        VERIFY_LACKS(render(report, Format::Text), "What changed");
        QCOMPARE(report.causes.size(), 1U);
        QCOMPARE(report.causes[0].resources.size(), 4U);
        const std::string rows = outline(report);
        QVERIFY(rows.find("module.app.t.table") < rows.find("module.app.t.copy"));
    }

    void aCauseDoesNotClaimToNameAllThatItDestroys() {
        const std::string config =
            code({block("t.alone", "'name':" + uses("var.x")), block("t.copy", "'name':" + uses("t.table.id t.table")),
                  block("t.table", "'name':" + uses("var.x"))});
        const std::string stored = "{'id':'i','name':'dev'}";
        const std::string left =
            planOf({at("t.alone", keeping(stored)), at("t.copy", keeping(stored)), at("t.table", keeping(stored))},
                   config + variables({{"x", "'dev'"}}));
        const std::string right = planOf({replacing("t.alone", stored, "{'name':'ops'}", "'id':true", "name"),
                                          replacing("t.copy", stored, "{}", "'id':true,'name':true", "name"),
                                          replacing("t.table", stored, "{'name':'ops'}", "'id':true", "name")},
                                         config + variables({{"x", "'ops'"}}));
        VERIFY_HAS(reviewOf(compare(left, right)), "t.alone, besides those below");
    }

    void aSuspectOfOneResourceIsNotOfferedForAll() {
        const std::string config =
            code({block("t.a", "'v':" + uses("local.x")), block("t.b", "'v':" + uses("var.x"))}) +
            variables({{"x", "1"}});
        const auto planWith = [&](const std::string& value) {
            return planOf({creating("{'v':" + value + "}"), at("t.b", creating("{'v':" + value + "}"))}, config);
        };
        const Report report = compare(planWith("1"), planWith("2"));
        VERIFY_HAS(reviewOf(report), "perhaps local.x, or an edited expression;");
        const Row& group = *std::ranges::find(report.review, Group::Causes, &Row::group);
        QCOMPARE(group.count, group.children.size());
    }

    void aVariableThatARuleExpectsIsNotBlamedForTheRest() {
        const auto planWith = [](const std::string& build, const std::string& mode) {
            return planOf(
                {creating("{'v':{'build':'" + build + "','mode':'" + mode + "'}}")},
                code({block("t.a", "'v':" + uses("var.x"))}, ",'variables':{'x':{'default':'" + build + "'}}") +
                    variables({{"x", "'" + build + "'"}}));
        };
        const RulesPtr rules =
            loadRules(sourceFromBytes("rules.yaml", "version: 1\nexpected:\n  - {address: var.x, reason: r}\n"
                                                    "  - {address: t.a, path: v.build, reason: r}\n"));
        const std::string rows = reviewOf(compare(planWith("101", "safe"), planWith("102", "open"), {.rules = rules}));
        VERIFY_HAS(rows, "Not explained");
        VERIFY_LACKS(rows, "follows var.x");
        VERIFY_HAS(rows, "var.x (configuration) default");
    }

    void aSecretKeyIsCutFromAChain() {
        const std::string config = code({block("t.a", "'v':{}"), block("t.b", "'of':" + uses("t.a.id t.a"))});
        Entry edited = replacing("t.a", "{'id':'a1','v':{'osprey':1}}", "{'v':{'osprey':2}}", "'id':true", "v");
        edited.change += ",'before_sensitive':{'v':true},'after_sensitive':{'v':true}";
        const Report report =
            describe(load(planOf({edited, replacing("t.b", "{'of':'a1'}", "{}", "'of':true", "of")}, config)));
        VERIFY_HAS(reviewOf(report), "so t.b is replaced");
        VERIFY_LACKS(everythingShown(report), "osprey");
    }

    void whatFollowsFromAReplacementStandsUnderIt() {
        const PerSide<PlanPtr> plans{load(cascade(false)), load(cascade(true))};
        const Comparison comparison = comparePlans(plans, nullptr, {});
        const Causes causes = findCauses({&plans.left->plan(), &plans.right->plan()}, comparison, {});
        const auto of = [&](std::string_view address) {
            return causes.of(*std::ranges::find(comparison.findings, address, &Finding::name));
        };
        COMPARE_TEXT(of("module.app.t.copy").followsReplacementOf->name, "module.app.t.table");
        QVERIFY(of("module.app.t.copy").isUnknown);
        COMPARE_TEXT(of("module.app.t.table").upstream, "module.app.data.t.here");
        QCOMPARE(of("module.app.t.table").followsReplacementOf, nullptr);
    }

    void aReplacementHandsOnOnlyWhatForcesIt() {
        const std::string config = code({block("t.a", "'name':" + uses("local.l") + ",'size':" + uses("var.x")),
                                         block("t.b", "'of':" + uses("t.a.id t.a"))});
        const std::string before = "{'id':'a1','name':'old','size':'small'}";
        COMPARE_TEXT(
            why(planOf({keeping(before), at("t.b", keeping("{'of':'a1'}"))}, config + variables({{"x", "'small'"}})),
                planOf({replacing("t.a", before, "{'name':'new','size':'large'}", "'id':true", "name"),
                        at("t.b", updating("{'of':'a1'}", "{}", "'after_unknown':{'of':true}"))},
                       config + variables({{"x", "'large'"}}))),
            "unexplained (local.l): t.a t.b\nvariable var.x: t.a");
    }

    void theStateShowsWhatALocalHides() {
        const std::string more =
            code({block("t.a", "'name':{'constant_value':'@'}"), block("t.b", "'of':" + uses("local.l"))}) +
            ",'prior_state':{'values':{'root_module':{'resources':[{'address':'t.b','depends_on':['t.a']}]}}}";
        const std::string before = "{'id':'a1','name':'old'}";
        COMPARE_TEXT(why(planOf({keeping(before), at("t.b", keeping("{'of':'hash'}"))}, replaced(more, "@", "old")),
                         planOf({replacing("t.a", before, "{'name':'new'}", "'id':true", "name"),
                                 replacing("t.b", "{'of':'hash'}", "{}", "'of':true", "of")},
                                replaced(more, "@", "new"))),
                     "code t.a name: t.a t.b\nt.a.name unknown> (local.l) t.b.of");
    }

    void theLocalsOfAModuleAtOneVersionAreNotSuspected() {
        const auto whyWith = [](const std::string& call) {
            const auto plan = [&](const Entry& entry, const std::string& flag) {
                return planOf({at("module.m.t.a", entry)},
                              code({}, concat(",'module_calls':{'m':{", call, ",'expressions':{'ha':{'constant_value':",
                                              flag, "}},'module':{'variables':{'ha':{}},'resources':[",
                                              block("t.a", "'v':" + uses("local.l")), "]}}}")));
            };
            return why(plan(keeping("{'v':1}"), "false"), plan(updating("{'v':1}", "{'v':3}"), "true"));
        };
        COMPARE_TEXT(whyWith("'source':'a/b/c','version_constraint':'1.2.0'"), "code module.m ha: module.m.t.a");
        COMPARE_TEXT(whyWith("'source':'./m'"), "unexplained (module.m.local.l): module.m.t.a");
    }

    void savedPlansShowLocalsAndDynamicBlocks() {
        const std::string source =
            "locals {\n  other = 1\n  ports = [\n    80,\n    @]\n}\nresource 't' 'a' {\n"
            "  dynamic 'rule' {\n    for_each = local.ports\n    content { port = rule.value }\n  }\n}\n";
        const std::string before = "{'rule':[{'port':80}]}";
        const PerSide<std::string> plans{
            planOf({keeping(before)}, code({block("t.a", "")})),
            planOf({updating(before, "{'rule':[{'port':80},{'port':22}]}")}, code({block("t.a", "")}))};
        COMPARE_TEXT(why(plans.left, plans.right), "unexplained: t.a");
        COMPARE_TEXT(why({savedWith(plans.left, replaced(source, "@", "")),
                          savedWith(plans.right, replaced(source, "@", "22"))}),
                     "code local.ports line 5: t.a");
    }

    void anEditAndAVariableInOneArgumentEachKeepToTheirOwnValue() {
        const std::string source = "variable 'x' {}\nresource 't' 'a' {\n  m = {\n    a = var.x\n    b = '@'\n  }\n}\n";
        const std::string config = code({block("t.a", "'m':" + uses("var.x"))}, ",'variables':{'x':{}}");
        const std::string before = "{'m':{'a':'b8-c0e6','b':'heron'}}";
        // As in a saved plan, which lacks a variable that is left at its default.
        const PerSide<PlanPtr> plans{savedWith(planOf({keeping(before)}, config), replaced(source, "@", "heron")),
                                     savedWith(planOf({updating(before, "{'m':{'a':'6a-c0e7','b':'osprey'}}")},
                                                      config + variables({{"x", "'6a-c0e7'"}})),
                                               replaced(source, "@", "osprey"))};
        VERIFY_HAS(reviewOf(explain(plans)), jsonText("'heron' → 'osprey' # main.tf:5\n"));
    }

    void aConditionIsNotBlamedForAnEditedLiteralBesideIt() {
        const std::string source =
            "variable 'x' {}\nresource 't' 'a' {\n  m = {\n    a = var.x ? 'all' : 'few'\n    b = '@'\n  }\n}\n";
        const std::string config = code({block("t.a", "'m':" + uses("var.x"))}, ",'variables':{'x':{}}");
        const std::string before = "{'m':{'a':'few','b':'heron'}}";
        const std::string review = reviewOf(explain(
            {savedWith(planOf({keeping(before)}, config + variables({{"x", "false"}})), replaced(source, "@", "heron")),
             savedWith(
                 planOf({updating(before, "{'m':{'a':'all','b':'osprey'}}")}, config + variables({{"x", "true"}})),
                 replaced(source, "@", "osprey"))}));
        VERIFY_HAS(review, jsonText("'few' → 'all' # follows var.x\n"));
        VERIFY_HAS(review, jsonText("'heron' → 'osprey' # main.tf:5\n"));
    }

    void onePlanNamesOnlyTheVariablesThatMayDestroy() {
        const std::string config = code({block("t.a", "'v':" + uses("var.x")), block("t.b", "'v':" + uses("var.y"))},
                                        ",'variables':{'x':{},'y':{}}");
        const std::string plan = planOf({replacing("t.a", "{'v':'old'}", "{'v':'new'}", "", "v"),
                                         at("t.b", updating("{'v':'old'}", "{'v':'new'}"))},
                                        config + variables({{"x", "true"}, {"y", "true"}}));
        VERIFY_HAS(render(describe(load(plan)), Format::Text), "The code, or var.x (one plan cannot show");
    }

    void aCycleInADamagedPlanIsUnexplained() {
        const std::string config =
            code({block("t.a", "'v':" + uses("t.b.v t.b")), block("t.b", "'v':" + uses("t.a.v t.a"))});
        COMPARE_TEXT(why(planOf({keeping("{'v':'one'}"), at("t.b", keeping("{'v':'one'}"))}, config),
                         planOf({replacing("t.a", "{'v':'one'}", "{}", "'v':true", "v"),
                                 replacing("t.b", "{'v':'one'}", "{}", "'v':true", "v")},
                                config)),
                     "unexplained: t.a t.b\nt.b.v unknown> t.a.v");
    }
};

const plandiff::testing::Suite<TestCauses> suite("causes");

} // namespace causes_suite

#include "tst_causes.moc"
