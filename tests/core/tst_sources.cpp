// The configuration files inside saved plans: what differs in them, and which rows that explains.
#include "core/compare/source_edits.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"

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
    // Each @ is `a` on the left and `b` on the right.
    void edits_data() {
        addTextRows({
            {"a local", "locals {\n  x = 1\n  y = '@'\n}\n", "local.y:3"},
            {"a comment", "# @\nlocals {\n  x = 1 /* @ */\n}\n", ":0"},
            {"a comment's sign in a string", "locals {\n  x = '#@'\n}\n", "local.x:2"},
            {"a brace in a heredoc", "locals {\n  x = <<-E\n  }\n  @\n  E\n}\n", "local.x:4"},
            {"a string in a template", "locals {\n  x = '${f('}')}'\n  y = @\n}\n", "local.y:3"},
            {"lifecycle", "resource 't' 'a' {\n  lifecycle {\n    ignore_changes = [@]\n  }\n}\n",
             "t.a lifecycle.ignore_changes:3"},
            {"a provisioner", "resource 't' 'a' {\n  provisioner 'local-exec' {\n    command = '@'\n  }\n}\n",
             "t.a provisioner:3"},
            {"a block on one line", "variable 'v' { default = '@' }\n", "var.v default:1"},
            {"CRLF", "locals {\r\n  x = @\r\n}\r\n", "local.x:2"},
        });
    }

    void edits() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const SavedFacts left{.files = {{"", "main.tf", jsonText(replaced(input, "@", "a"))}}};
        const SavedFacts right{.files = {{"", "main.tf", jsonText(replaced(input, "@", "b"))}}};
        std::string found;
        for (const SourceEdit& edit : compareSources({&left, &right}).edits) {
            found += concat(edit.name(), ":", std::to_string(edit.line));
        }
        COMPARE_TEXT(found, expected);
    }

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

    void ignoreChangesStandsBesideTheUpdateThatVanished() {
        const Report report =
            reportOn({planOf({updating("{'n':1}", "{'n':2}")}), planOf({keeping("{'n':1}")})},
                     {"resource 't' 'a' {\n  n = 2\n}\n",
                      "resource 't' 'a' {\n  n = 2\n  lifecycle {\n    ignore_changes = [n]\n  }\n}\n"});
        VERIFY_HAS(reviewOf(report), "edited: lifecycle.ignore_changes, main.tf:4");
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
        VERIFY_HAS(report.review.front().children.front().reveal().right.after.value(), "marmot");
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

QTEST_GUILESS_MAIN(TestSources)
#include "tst_sources.moc"
