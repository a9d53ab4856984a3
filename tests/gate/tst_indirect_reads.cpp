// What goes into a provisioner or an unknown value, and only a saved plan shows: values read in a loop, and files.
#include "core/gate/approval.h"
#include "core/rules/rules_file.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace indirect_reads_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

/// Creates `t.a`, whose `later` is unknown. `values` are those of the one instance of `data.t.role`.
PlanPtr planWith(const std::string& source, const std::string& values, const std::string& fileResult = "1") {
    const std::string plan = planOf(
        {creating("{'known':1}", "'after_unknown':{'later':true}")},
        concat(
            "'prior_state':{'values':{'root_module':{'resources':[{'address':'data.t.role[0]','mode':'data','values':",
            values, "}]}}}"));
    const SavedFacts facts{.files = {{"", "main.tf", jsonText("data 't' 'role' { count = 1 }\n" + source)}},
                           .functionResults = {{"call", fileResult}}};
    return std::make_shared<NormalizedPlan>(readPlanInput(sourceFromBytes("plan", plan), {}),
                                            std::make_shared<SavedFacts>(facts));
}

std::string inResource(const std::string& body) {
    return concat("resource 't' 'a' {\n", body, "\n}\n");
}

std::string refusalOf(const PerSide<PlanPtr>& plans, GateTerms terms, const std::string& dayOfVerifying = "") {
    terms.source = "rev";
    const Source receipt = sourceFromBytes("receipt", approve(*plans.left, terms).receipt);
    terms.today = dayOfVerifying;
    return join(verify(*plans.right, receipt, terms), "\n");
}

} // namespace

class TestIndirectReads : public QObject {
    Q_OBJECT

private slots:
    // Each row expects the attributes that are bound.
    void reads_data() {
        addTextRows({
            {"by index", inResource("later = data.t.role[count.index].text"), "text "},
            {"in a local", "locals { x = data.t.role[0].text }\n" + inResource("later = local.x"), "text "},
            {"in a dynamic block", inResource("dynamic 'later' {\ncontent { v = data.t.role[0].text }\n}"), "text "},
            {"in an ephemeral resource",
             "ephemeral 't' 'e' { n = data.t.role[0].text }\n" + inResource("later = ephemeral.t.e.v"), "text "},
            {"by a splat", inResource("later = data.t.role[*].text"), "text "},
            {"in a loop", inResource("later = [for r in data.t.role : r.text]"), "text "},
            {"by for_each", inResource("for_each = data.t.role\nlater = each.value.text"), "text "},
            {"through a local", "locals { all = data.t.role }\n" + inResource("later = lookup(local.all[0], 'text')"),
             "text "},
            {"whole", inResource("later = jsonencode(data.t.role)"), "text time "},
            {"whole, beside an attribute", inResource("later = [jsonencode(data.t.role), data.t.role[*].text]"),
             "text time "},
            {"whole, through a local",
             "locals { all = data.t.role }\n" + inResource("later = [yamlencode({a = local.all}), local.all[0].text]"),
             "text time "},
            {"whole, in a loop", inResource("later = {for r in data.t.role : r.text => jsonencode(r)}"), "text time "},
            {"whole, by for_each",
             inResource("for_each = data.t.role\nlater = templatefile(each.value.text, {role = each.value})"),
             "text time "},
            {"an attribute that is encoded", inResource("later = jsonencode({a = one(data.t.role[*].text)})"), "text "},
            {"encoded in a loop", inResource("later = jsonencode([for k, r in data.t.role : [k, r.text]])"), "text "},
            {"encoded by for_each",
             inResource("for_each = data.t.role\nlater = jsonencode([each.key, each.value.text])"), "text "},
            {"whole, with no encoding", inResource("later = [values(data.t.role[0]), data.t.role[0].text]"),
             "text time "},
            {"after a call", inResource("later = [one(data.t.role).text, length(data.t.role)]"), "text "},
            {"into the instances of a module",
             "module 'm' { for_each = data.t.role[0].text }\n" + inResource("later = keys(module.m)"), "text "},
            {"by a provisioner", inResource("provisioner 'local-exec' { command = data.t.role[count.index].text }"),
             "text "},
            {"into a known value", inResource("known = data.t.role[*].text"), ""},
            {"only waited for", inResource("depends_on = [data.t.role]\nlater = 1"), ""},
            {"into a provider", "provider 't' { token = one(data.t.role[*].text) }\n" + inResource("later = 1"), ""},
        });
    }

    void reads() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        std::string bound;
        for (const std::string attribute : {"text", "time"}) {
            const std::string values = "{'text':'read','time':'read'}";
            const PerSide<PlanPtr> plans{
                planWith(input, values),
                planWith(input, replaced(values, attribute + "':'read", attribute + "':'admin"))};
            const bool isRefused = contains(refusalOf(plans, {.scheme = Scheme::Edits2}), "has another stored value");
            QCOMPARE(explain(plans).overview.edits, isRefused ? Overview::Edits::Differ : Overview::Edits::Same);
            QCOMPARE(explain(plans, {.rules = std::make_shared<Rules>()}).overview.edits,
                     explain(plans).overview.edits);
            bound += isRefused ? attribute + " " : "";
        }
        COMPARE_TEXT(bound, expected);
    }

    void whatAMoveOrAnUpdateLeavesAsItIsCanBeRead() {
        for (const bool moves : {false, true}) {
            const auto plan = [&](const std::string& text) -> PlanPtr {
                const auto values = [&](const std::string& size) {
                    return concat("{'id':'r','size':", size, ",'text':'", text, "'}");
                };
                Entry kept = at("t.role", moves ? keeping(values("1")) : updating(values("1"), values("2")));
                kept.entry = moves ? "'previous_address':'t.old'" : "";
                const std::string source = "resource 't' 'role' {}\n" + inResource("later = t.role.text");
                return std::make_shared<NormalizedPlan>(
                    readPlanInput(
                        sourceFromBytes("plan", planOf({creating("{}", "'after_unknown':{'later':true}"), kept})), {}),
                    std::make_shared<SavedFacts>(SavedFacts{.files = {{"", "main.tf", jsonText(source)}}}));
            };
            VERIFY_HAS(refusalOf({plan("read"), plan("admin")}, {.scheme = Scheme::Edits2}),
                       "has another stored value");
            COMPARE_TEXT(refusalOf({plan("read"), plan("read")}, {.scheme = Scheme::Edits2}), "");
        }
    }

    void aRuleExcusesAReadUntilItExpires() {
        const std::string source = inResource("later = data.t.role[*].text");
        const PerSide<PlanPtr> plans{planWith(source, "{'text':'read'}"), planWith(source, "{'text':'admin'}")};
        const RulesPtr rules = loadRules(sourceFromBytes(
            "rules", "version: 1\nexpected:\n  - {address: data.t.role*, path: text, until: 2027-03-31, reason: r}\n"));
        GateTerms terms{.scheme = Scheme::Edits2};
        terms.rules = rules;
        terms.today = "2027-03-01";
        COMPARE_TEXT(refusalOf(plans, terms, "2027-03-31"), "");
        VERIFY_HAS(refusalOf(plans, terms, "2027-04-01"), "has another stored value");
        COMPARE_TEXT(refusalOf({plans.left, plans.left}, terms, "2027-04-01"), "");
    }

    void aFileIsBoundIfItReachesAnUnknownValue() {
        for (const Scheme scheme : allSchemes) {
            const auto refusalFor = [&](const std::string& source, const std::string& result) {
                return refusalOf({planWith(source, "{}"), planWith(source, "{}", result)}, {.scheme = scheme});
            };
            VERIFY_HAS(refusalFor(inResource("later = file('f')"), "2"), "gave another result");
            COMPARE_TEXT(refusalFor(inResource("later = file('f')"), "1"), "");
            COMPARE_TEXT(refusalFor("provider 't' { token = file('f') }\n" + inResource("later = 1"), "2"), "");
        }
    }
};

const plandiff::testing::Suite<TestIndirectReads> suite("indirect_reads");

} // namespace indirect_reads_suite

#include "tst_indirect_reads.moc"
