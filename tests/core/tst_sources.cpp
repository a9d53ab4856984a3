// The configuration files inside saved plans: how their edits are shown, and which rows they explain.
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace sources_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

/// As if `plan` had been converted from a saved plan with those files. In them, ' stands for ".
PlanPtr savedWith(const std::string& plan, std::vector<SourceFile> files) {
    for (SourceFile& file : files) {
        file.text = jsonText(file.text);
    }
    return std::make_shared<NormalizedPlan>(readPlanInput(sourceFromBytes("plan", plan), {}),
                                            std::make_shared<SavedFacts>(SavedFacts{.files = std::move(files)}));
}

Report reportOn(const PerSide<std::string>& plans, const PerSide<std::string>& sources) {
    return explain(perSide([&](Side side) { return savedWith(plans[side], {{"", "main.tf", sources[side]}}); }));
}

} // namespace

class TestSources : public QObject {
    Q_OBJECT

private slots:
    void anEditStandsBesideWhatItFeeds() {
        const auto side = [](const std::string& level) {
            return savedWith(planOf({creating("{'level':'" + level + "'}"),
                                     at("module.m.t.b", creating("{'log':'is " + level + "'}"))}),
                             {{"", "main.tf",
                               "locals {\n  log_level = '" + level +
                                   "'\n}\nresource 't' 'a' {\n  level = local.log_level\n}\n"
                                   "module 'm' {\n  level = local.log_level\n}\n"},
                              {"m", "m/main.tf", "resource 't' 'b' {\n  log = 'is ${var.level}'\n}\n"}});
        };
        const std::string review = reviewOf(explain({side("info"), side("debug")}));
        VERIFY_HAS(review, "local.log_level, main.tf:2");
        VERIFY_HAS(review, "log_level = \"info\" │ log_level = \"debug\" # used by module.m.t.b and t.a");
    }

    void aModuleWhoseCallIsRenamedKeepsItsFiles() {
        const auto side = [](const std::string& call, const std::string& size) {
            return savedWith(
                planOf({at("module." + call + ".t.b", creating("{'n':" + size + "}"))}),
                {{"", "main.tf", "module '" + call + "' {}\n"},
                 {call, "m/main.tf", "locals {\n  n = " + size + "\n}\nresource 't' 'b' { n = local.n }\n"}});
        };
        const std::string review = reviewOf(explain({side("old", "1"), side("new", "2")}));
        VERIFY_HAS(review, "m/main.tf:2 local.n n = 1 │ n = 2");
        VERIFY_LACKS(review, "m/main.tf:4");
    }

    void aRemovedBlockSaysThatItRunsAProvisioner() {
        const std::string source =
            "removed { from = t.b }\nremoved {\n  from = t.a\n  provisioner 'local-exec' {}\n}\n";
        const std::string plan = planOf({{"t.a[0]", "'delete'", "{}"}, {"t.b", "'delete'", "{}"}});
        const std::string review = reviewOf(describe(savedWith(plan, {{"", "main.tf", source}})));
        VERIFY_HAS(review, "t.a[0]: delete # runs the provisioner at main.tf:4\n");
        VERIFY_HAS(review, "t.b: delete\n");
    }

    void ignoreChangesStandsBesideTheUpdateThatVanished() {
        const Report report =
            reportOn({planOf({updating("{'n':1}", "{'n':2}")}), planOf({keeping("{'n':1}")})},
                     {"resource 't' 'a' {\n  n = 2\n}\n",
                      "resource 't' 'a' {\n  n = 2\n  lifecycle {\n    ignore_changes = [n]\n  }\n}\n"});
        VERIFY_HAS(reviewOf(report), "edited: lifecycle.ignore_changes, main.tf:4");
    }

    void aJsonFileIsMaskedLikeAnyOther() {
        const auto side = [](const std::string& password) {
            return savedWith(
                planOf({}),
                {{"", "main.tf.json",
                  replaced(
                      R"({'resource':{'t':{'a':{'n':'${var.m[\'k\']}','connection':{'Key@':1,'user':'@','port':4@}}}},
                             'variable':{'v':{'default':'a${x@}'}}})",
                      "@", password)}});
        };
        for (const bool hidesValues : {false, true}) {
            const std::string shown =
                everythingShown(explain({side("71830"), side("92641")}, {.hideValues = hidesValues}));
            VERIFY_HAS(shown, "t.a connection");
            VERIFY_LACKS(shown, "71830");
            VERIFY_LACKS(shown, "92641");
        }
    }

    void manyEditsAreFoldedButNeverAProvisioner() {
        const auto textWith = [](int locals) {
            std::string source =
                "resource 't' 'a' {\n  provisioner 'local-exec' {\n    command = @\n  }\n}\nlocals {\n";
            for (int i = 0; i < locals; ++i) {
                source += concat("  x", std::to_string(i), " = @\n");
            }
            source += "}\n";
            return render(reportOn({planOf({}), planOf({})}, {replaced(source, "@", "1"), replaced(source, "@", "2")}),
                          Format::Text);
        };
        VERIFY_HAS(textWith(10), "main.tf:16  local.x9");
        VERIFY_HAS(textWith(30), "main.tf: 30 edits");
        VERIFY_HAS(textWith(30), "main.tf:3  t.a provisioner");
    }

    void aLiteralThatNoRowShowsIsHiddenButCanBeRevealed() {
        const Report report = reportOn(
            {planOf({}), planOf({})}, {"locals {\n  x = 'heron' # plinth\n}\n", "locals {\n  x = <<E\nmarmot\nE\n}\n"});
        for (const char* secret : {"heron", "plinth", "marmot"}) {
            VERIFY_LACKS(everythingShown(report), secret);
        }
        VERIFY_HAS(report.review.front().children.front().reveal().cells.right.after->text, "marmot");
    }

    void codeAfterATellingNameIsNoSecret() {
        const auto source = [](std::string_view value) {
            return concat("locals {\n  env = {\n    TOKEN = ghp_Invented0Heron1Key2\n    DB_PASSWORD = ", value,
                          "\n  }\n}\n");
        };
        const std::string text = render(
            reportOn({planOf({}), planOf({})}, {source("var.db"), source("sensitive('heron-7Kq')")}), Format::Text);
        VERIFY_HAS(text, "DB_PASSWORD = var.db\n");
        VERIFY_HAS(text, "DB_PASSWORD = sensitive(\"(hidden)\")\n");
        VERIFY_HAS(text, "TOKEN = (sensitive)\n");
    }

    // Each @ is a text that the plan has in a script, with no mark.
    void aSecretOfTheSourcesIsHiddenInValues_data() {
        addTextRows({
            {"a default", "variable 'v' {\n  default = '@'\n  sensitive = true\n}\n", "hidden"},
            {"an ordinary default", "variable 'v' {\n  default = '@'\n  sensitive = false\n}\n", "shown"},
            {"an ephemeral default", "variable 'v' {\n  ephemeral = true\n  default = '@' # c\n}\n", "hidden"},
            {"a heredoc", "variable 'v' {\r\n  sensitive = true\r\n  default = <<-E\r\n  @\r\n  E\r\n}\r\n", "hidden"},
            {"an escape", "variable 'v' {\n  sensitive = true\n  default = '\\u0068eron-invented-7'\n}\n", "hidden"},
            {"inside a default", "variable 'v' {\n  sensitive = true\n  default = {\n    a = [1, '@']\n  }\n}\n",
             "hidden"},
            {"a description", "variable 'v' {\n  sensitive = true\n  description = '@'\n}\n", "shown"},
            {"a telling name", "variable 'db_password' { default = '@' }\n", "hidden"},
            {"a telling key in a local", "locals {\n  db = merge(var.d, { user = var.u, 'password' : '@' })\n}\n",
             "hidden"},
            {"a name and a value", "locals {\n  env = [{ name = 'API_TOKEN', value = '@' }]\n}\n", "hidden"},
            {"the name of a file", "locals {\n  password = file('@')\n}\n", "shown"},
            {"a piece of a template", "locals {\n  password = '@${var.v}'\n}\n", "shown"},
            {"a module's argument", "module 'm' {\n  marked = '@'\n}\n", "hidden"},
            {"another argument", "module 'm' {\n  plain = '@'\n}\n", "shown"},
            {"passed down", "variable 'v' { default = '@' }\nlocals { l = var.v }\nmodule 'm' { marked = local.l }\n",
             "hidden"},
            {"supplied and passed down", "module 'm' { marked = var.given }\n", "hidden"},
            {"a cycle", "locals {\n  a = local.b\n  b = local.a\n}\nmodule 'm' { marked = local.a }\n", "shown"},
            {"a member", "locals { l = { a = { b = '@' } } }\nmodule 'm' { marked = local.l.a['b'] }\n", "hidden"},
            {"another member", "locals { l = { a = '@', b = 'x' } }\nmodule 'm' { marked = local.l.b }\n", "shown"},
            {"a member passed on", "locals { l = { a = var.given } }\nmodule 'm' { marked = local.l.a }\n", "hidden"},
            {"another member passed on", "locals { l = { a = var.given } }\nmodule 'm' { marked = local.l.b }\n",
             "shown"},
            {"a member of a member",
             "locals {\n  k = { b = '@' }\n  l = { a = local.k }\n}\nmodule 'm' { marked = local.l.a.b }\n", "hidden"},
            {"a computed key", "locals { l = { a = '@' } }\nmodule 'm' { marked = local.l[var.k] }\n", "hidden"},
            {"passed inside a value", "module 'm' { marked = { a = [var.given] } }\n", "hidden"},
            {"passed in quotes", "module 'm' { marked = '${var.given}' }\n", "hidden"},
            {"a fallback", "module 'm' { marked = try(var.v, var.given) }\n", "hidden"},
            {"a branch", "module 'm' { marked = var.c ? null : '@' }\n", "hidden"},
            {"a condition", "module 'm' { marked = var.given == '@' ? 1 : 2 }\n", "shown"},
            {"a module's output", "module 'm' { plain = '@' }\nprovider 'p' { token = module.m.echo }\n", "hidden"},
            {"for_each", "module 'm' {\n  for_each = { k = { a = '@' } }\n  marked = each.value.a\n}\n", "hidden"},
            {"the rest of for_each", "module 'm' {\n  for_each = { k = { a = '@' } }\n  marked = each.value.b\n}\n",
             "shown"},
            {"a key of for_each", "module 'm' {\n  for_each = { '@' = 'x' }\n  marked = each.value\n}\n", "shown"},
            {"for_each over a local",
             "locals { l = { k = '@' } }\nresource 't' 'b' {\n  for_each = local.l\n  data_wo = each.value\n}\n",
             "hidden"},
            {"for_each over a for",
             "variable 'v' { default = [{ a = '@' }] }\nmodule 'm' {\n  for_each = {\n    for i, u in var.v : i => u\n "
             " }\n  marked = each.value.a\n}\n",
             "hidden"},
            {"JSON with for_each", "{'module':{'m':{'for_each':{'k':'${var.given}'},'marked':'${each.value}'}}}",
             "hidden"},
            {"a write-only argument", "resource 't' 'b' { data_wo = var.given }\n", "hidden"},
            {"a provider's credential", "provider 'p' { token = var.given }\n", "hidden"},
            {"an output", "output 'o' {\n  value = '@'\n  sensitive = true\n}\n", "hidden"},
            {"JSON", "{'variable':{'v':[{'sensitive':true,'default':'@'}]}}", "hidden"},
            {"JSON that passes down", "{'module':{'m':{'marked':'${var.given}'}}}", "hidden"},
        });
    }

    void aSecretOfTheSourcesIsHiddenInValues() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::string secret = "heron-invented-7";
        const std::string supplied = contains(input, "given") ? "'variables':{'given':{'value':'" + secret + "'}}" : "";
        const PlanPtr plan = savedWith(
            planOf({creating("{'script':'login " + secret + " now'}")}, supplied),
            {{"", input.starts_with('{') ? "main.tf.json" : "main.tf", replaced(input, "@", secret)},
             {"m", "m/main.tf",
              "variable 'marked' { sensitive = true }\nvariable 'plain' {}\noutput 'echo' { value = var.plain }\n"}});
        VERIFY_HAS(everythingShown(describe(plan)),
                   concat("login ", expected == "hidden" ? "(sensitive)" : secret, " now"));
    }

    // Each @ is `a` on the left, and what follows | on the right.
    void sourcesSettleAPossibleFlipFlop_data() {
        addTextRows({
            {"equal sources", "['@']|a", "flip-flop certain"},
            {"an edited local", "['@']|b", "revert"},
            {"a local that reads a file", "file('@')|a", "flip-flop possible"},
        });
    }

    void sourcesSettleAPossibleFlipFlop() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const auto plans = perSide(
            [](Side side) { return readFile(testFile(concat("cases/flip-through-local/", nameOf(side), ".json"))); });
        VERIFY_HAS(calloutsOf(compare(plans.left, plans.right)), "flip-flop possible");
        const std::vector<std::string_view> parts = split(input, '|');
        const std::string source =
            concat("locals {\n  tables = ", parts[0],
                   "\n}\nresource 'example_sensitive' 'sensitive' {\n  tables = local.tables\n}\n");
        VERIFY_HAS(calloutsOf(reportOn(plans, {replaced(source, "@", "a"), replaced(source, "@", parts[1])})),
                   expected);
    }
};

const plandiff::testing::Suite<TestSources> suite("sources");

} // namespace sources_suite

#include "tst_sources.moc"
