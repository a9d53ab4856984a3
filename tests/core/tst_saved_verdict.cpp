// What only saved plans hold counts in the verdict, and in whether they make the same edits.
#include "core/gate/approval.h"
#include "core/saved/backend_location.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace saved_verdict_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

constexpr std::string_view mainProvider = "provider[\"registry.terraform.io/x/p\"]";

/// Creates `p_t.a`, whose `later` is unknown, and `module.m.p_t.a`. It leaves `p_t.idle` alone. It also sets
/// two outputs, and invokes an action.
std::string plan() {
    const Entry created = creating("{'known':1}", "'after_unknown':{'later':true}");
    return planOf({at("p_t.a", created), at("module.m[0].p_t.a", created), at("p_t.idle", keeping("{}"))},
                  "'output_changes':{'later':{'actions':['create'],'after_unknown':true},'known':{'actions':['create'],"
                  "'after':1}},"
                  "'action_invocations':[{'address':'action.p_t.run'}]");
}

SavedFacts factsWith(const std::string& source) {
    return {
        .providerVersions = {{"x/p", "1"}, {"x/q", "1"}},
        .providerConfigs = {{"p_t.a", std::string(mainProvider)}, {"module.m[0].p_t.a", concat(mainProvider, ".east")}},
        .files = {{"", source.starts_with('{') ? "main.tf.json" : "main.tf", jsonText(source)},
                  {"m", "m/main.tf",
                   jsonText("variable 'deep' {}\nvariable 'plain' {}\noutput 'echo' { value = var.plain }\n"
                            "resource 'p_t' 'a' {\n later = '${path.module}${var.deep}'\n known = var.plain\n}\n")}}};
}

PlanPtr savedWith(const SavedFacts& facts) {
    return std::make_shared<NormalizedPlan>(readPlanInput(sourceFromBytes("plan", plan()), {}),
                                            std::make_shared<SavedFacts>(facts));
}

Report reportOn(const PerSide<SavedFacts>& facts, const ExplainOptions& options = {}) {
    return explain(each(facts, savedWith), options);
}

bool isRefused(const PerSide<SavedFacts>& facts) {
    const GateTerms terms{.source = "rev", .scheme = Scheme::Edits2};
    const Source receipt = sourceFromBytes("receipt", approve(*savedWith(facts.left), terms).receipt);
    return !verify(*savedWith(facts.right), receipt, terms).empty();
}

/// The narrowest of `--fail-on edits`, `context` and `sources` that the report fails, or `same`.
std::string failureOf(const Report& report) {
    if (report.overview.edits != Overview::Edits::Same) {
        return differs(unexpectedVerdict(report)) ? "edits" : "edits with no verdict";
    }
    return differs(unexpectedVerdict(report)) ? "context"
                                              : (report.saved && !report.saved->empty() ? "sources" : "same");
}

} // namespace

class TestSavedVerdict : public QObject {
    Q_OBJECT

private slots:
    // Each @ is 1 on the left and 2 on the right. The sources also get `local.x = @`.
    void anEdit_data() {
        const auto in = [](const std::string& name, const std::string& body) {
            return concat("resource 'p_t' '", name, "' {\n", body, "\n}\n");
        };
        addTextRows({
            {"unused", "", "context"},
            {"into a known value", in("a", "known = local.x"), "context"},
            {"into an unknown value", in("a", "later = local.x"), "edits"},
            {"into a dynamic block", in("a", "dynamic 'later' { for_each = local.x }"), "edits"},
            {"into a write-only value", in("a", "b { key_wo = local.x }"), "edits"},
            {"into a provisioner", in("a", "provisioner 'local-exec' { command = local.x }"), "edits"},
            {"into a connection", in("a", "connection { host = local.x }"), "edits"},
            {"into an idle resource", in("idle", "provisioner 'local-exec' { command = local.x }"), "context"},
            {"into a precondition", in("a", "lifecycle {\nprecondition { condition = local.x }\n}"), "context"},
            {"through for_each", in("a", "for_each = local.x\nlater = each.value"), "edits"},
            {"through a data source", "data 'p_d' 'd' { n = local.x }\n" + in("a", "later = data.p_d.d.v"), "edits"},
            {"not through a resource", in("idle", "n = local.x") + in("a", "later = p_t.idle.id"), "context"},
            {"into a module", "module 'm' { deep = local.x }", "edits"},
            {"into a module's known value", "module 'm' { plain = local.x }", "context"},
            {"out of a module", "module 'm' { plain = local.x }\n" + in("a", "later = values(module.m)"), "edits"},
            {"into the instances of a module", "module 'm' { count = local.x }\n" + in("a", "later = module.m[*].echo"),
             "edits"},
            {"into other instances of a module",
             "module 'm' { count = local.x }\n" + in("a", "later = module.m[0].echo"), "context"},
            {"a module's place", "module 'm' { source = './m@' }", "edits"},
            {"a variable's type", "variable 'v' { type = t@ }\n" + in("a", "later = var.v"), "edits"},
            {"a variable's description", "variable 'v' { description = '@' }\n" + in("a", "later = var.v"), "context"},
            {"into an unknown output", "output 'later' { value = local.x }", "edits"},
            {"into a known output", "output 'known' { value = local.x }", "context"},
            {"into an action", "action 'p_t' 'run' {\nconfig { command = local.x }\n}", "edits"},
            {"into an idle action", "action 'p_t' 'idle' {\nconfig { command = local.x }\n}", "context"},
            {"what a module waits for", "module 'm' { depends_on = [p_t.b@] }", "edits"},
            {"into the provider", "provider 'p' { region = local.x }", "edits"},
            {"into a provider with another local name", "provider 'mine' { region = local.x }", "edits"},
            {"into a provider that a module is given", "provider 'p' {\nalias = 'east'\nregion = local.x\n}", "edits"},
            {"the key of a provider", in("a", "provider = p.r['@']"), "edits"},
            {"into the key of a provider", in("a", "for_each = local.x\nprovider = p.r[each.value]"), "edits"},
            {"into the key of a module's provider", "module 'm' { providers = { p = p.r[local.x] } }", "edits"},
            {"into the key of an idle resource's provider", in("idle", "provider = p.r[local.x]"), "context"},
            {"into an idle alias", "provider 'p' {\nalias = 'west'\nregion = local.x\n}", "context"},
            {"into an idle provider", "provider 'q' { region = local.x }", "context"},
            {"in JSON", "{'locals':{'x':@},'resource':{'p_t':{'a':{'later':'is ${local.x}'}}}}", "edits"},
            {"in JSON, into a known value", "{'locals':{'x':@},'resource':{'p_t':{'a':{'known':'${local.x}'}}}}",
             "context"},
        });
    }

    void anEdit() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::string source = input.starts_with('{') ? input : "locals { x = @ }\n" + input;
        const PerSide<SavedFacts> facts{factsWith(replaced(source, "@", "1")), factsWith(replaced(source, "@", "2"))};
        COMPARE_TEXT(failureOf(reportOn(facts)), expected);
        QCOMPARE(isRefused(facts), expected == "edits");
        COMPARE_TEXT(failureOf(reportOn({facts.right, facts.left}, {.rules = std::make_shared<Rules>()})), expected);
    }

    void aFact() {
        SavedFacts left = factsWith("variable 'v' {}\nresource 'p_t' 'a' { later = [file('f'), var.v] }");
        left.lineage = "one";
        left.functionResults = {{"call", "1"}};
        const auto failureAfter = [&](const std::function<void(SavedFacts&)>& edit) {
            SavedFacts right = left;
            edit(right);
            return failureOf(reportOn({left, right}));
        };
        COMPARE_TEXT(failureAfter([](SavedFacts&) {}), "same");
        COMPARE_TEXT(failureAfter([](SavedFacts& facts) { facts.serial = "2"; }), "sources");
        COMPARE_TEXT(failureAfter([](SavedFacts& facts) { facts.files[0].text += " # why"; }), "sources");
        COMPARE_TEXT(failureAfter([](SavedFacts& facts) { facts.providerVersions["x/p"] = "2"; }), "context");
        COMPARE_TEXT(failureAfter([](SavedFacts& facts) { facts.targets = {"-target=p_t.a"}; }), "context");
        COMPARE_TEXT(failureAfter([](SavedFacts& facts) { facts.backendSettings = "another token"; }), "context");
        COMPARE_TEXT(failureAfter([](SavedFacts& facts) { facts.lineage = ""; }), "context");
        COMPARE_TEXT(failureAfter([](SavedFacts& facts) { facts.lineage = "two"; }), "edits");
        COMPARE_TEXT(failureAfter([](SavedFacts& facts) { facts.workspace = "prod"; }), "edits");
        COMPARE_TEXT(failureAfter([](SavedFacts& facts) { facts.backendLocation = "elsewhere"; }), "edits");
        COMPARE_TEXT(failureAfter([](SavedFacts& facts) { facts.functionResults["call"] = "2"; }), "edits");
        COMPARE_TEXT(failureAfter([](SavedFacts& facts) { facts.ephemeralVariables = {"v"}; }), "edits");
    }

    void identicalPlansSayWhatTheyDoNotHold_data() {
        addTextRows({
            {"a script", "resource 'p_t' 'a' {\nprovisioner 'local-exec' {}\n}",
             "any script that a provisioner of p_t.a runs."},
            {"a template", "locals { t = templatefile('t', {}) }\nresource 'p_t' 'a' { later = local.t }",
             "any template or other file that p_t.a reads."},
            {"a file that the plan shows", "resource 'p_t' 'a' { known = file('t') }", ""},
            {"an idle resource", "resource 'p_t' 'idle' {\nprovisioner 'local-exec' {}\n}", ""},
        });
    }

    void identicalPlansSayWhatTheyDoNotHold() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        COMPARE_TEXT(join(noticesOf(reportOn({factsWith(input), factsWith(input)})), "\n"),
                     expected.empty() ? "" : "Not compared, since no plan holds it: " + expected);
    }

    void jsonPlansSaySoToo() {
        const std::string json =
            planOf({creating("{}", "'after_unknown':{'x':true}")},
                   configured("{'x':{'references':['path.module']}},'provisioners':[{'type':'file'}]"));
        const std::string notices = join(noticesOf(compare(json, json)), "\n");
        VERIFY_HAS(notices, "a provisioner of t.a runs");
        VERIFY_HAS(notices, "file that t.a reads");
        VERIFY_HAS(notices, "the code of what is unknown until apply in t.a.");
        const std::string computed =
            planOf({creating("{'x':1}", "'after_unknown':{'id':true}")}, configured("{'x':{'constant_value':1}}"));
        QVERIFY(noticesOf(compare(computed, computed)).empty());
    }

    void withAllANoticeNamesEachResource() {
        std::vector<Entry> entries;
        std::vector<std::string> blocks;
        for (const std::string address : {"t.a", "t.b", "t.c"}) {
            entries.push_back(at(address, creating("{}", "'after_unknown':{'x':true}")));
            blocks.push_back(concat("{'address':'", address, "','expressions':{'x':{'references':['var.v']}}}"));
        }
        const std::string json =
            planOf(entries, concat("'configuration':{'root_module':{'resources':[", join(blocks, ","), "]}}"));
        const Report report = compare(json, json);
        VERIFY_HAS(render(report, Format::Markdown), "in `t.a` and 2 more.");
        VERIFY_HAS(render(report, Format::Markdown, {.everyRow = true}), "in `t.a`, `t.b` and `t.c`.");
        VERIFY_HAS(render(report, Format::Text, {.everyRow = true}), "and t.c.");
    }

    // Each row is named after the type of its backend.
    void whereTheStateIsKept_data() {
        addTextRows({
            {"s3",
             "{'bucket':'b','key':'k','secret_key':'x','profile':null,'assume_role':{'role_arn':'r'},'endpoints':{'s3':"
             "'h','sts':'t'}}",
             "{'bucket':'b','endpoints':{'s3':'h'},'key':'k'}"},
            {"p_store", "{'vault':'v','api_key':'x','client_secret':'x'}", "{'vault':'v'}"},
            {"local", "{'path':null,'workspace_dir':null}", "{}"},
            {"http", "{'address':'https://me:pw@h/s?name=prod&private_token=x','password':'x'}",
             "{'address':'https://h/s?name=prod'}"},
            {"pg", "{'conn_str':'user=me password=x host=h dbname=d','schema_name':'s'}",
             "{'conn_str':'host=h dbname=d','schema_name':'s'}"},
            {"cloud", "{'organization':'o','token':'x','workspaces':{'name':null,'tags':['a']}}",
             "{'organization':'o','workspaces':{'tags':['a']}}"},
        });
    }

    void whereTheStateIsKept() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        COMPARE_TEXT(backendLocationOf(QTest::currentDataTag(), jsonText(input)),
                     jsonText(concat("{'settings':", expected, ",'type':'", QTest::currentDataTag(), "'}")));
    }
};

const plandiff::testing::Suite<TestSavedVerdict> suite("saved_verdict");

} // namespace saved_verdict_suite

#include "tst_saved_verdict.moc"
