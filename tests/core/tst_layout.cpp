// Which edits to a configuration file are found, and which are only comments and layout.
#include "core/compare/source_edits.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <random>

namespace layout_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

/// `name:line` for each edit, or `layout`.
std::string editsBetween(std::vector<SourceFile> leftFiles, std::vector<SourceFile> rightFiles) {
    const SavedFacts leftFacts{.files = std::move(leftFiles)};
    const SavedFacts rightFacts{.files = std::move(rightFiles)};
    const Plan left({}, {}, &leftFacts);
    const Plan right({}, {}, &rightFacts);
    std::vector<std::string> found;
    for (const SourceEdit& edit : compareSources({&left, &right}).edits) {
        found.push_back(edit.isLayout() ? "layout" : concat(edit.name(), ":", std::to_string(edit.line)));
    }
    return join(found, ", ");
}

/// Each file but a first `main.tf` starts with `§name§`.
std::vector<SourceFile> filesOf(std::string_view text) {
    const std::string marked =
        replaced(jsonText(text.starts_with("§") ? std::string(text) : concat("§main.tf§", text)), "§", "\1");
    const std::vector<std::string_view> parts = split(marked, '\1');
    std::vector<SourceFile> files;
    for (std::size_t i = 1; i + 1 < parts.size(); i += 2) {
        files.push_back({"", std::string(parts[i]), std::string(parts[i + 1])});
    }
    return files;
}

} // namespace

class TestLayout : public QObject {
    Q_OBJECT

private slots:
    // Each @ is `a` on the left and `b` on the right. Or the two texts have | between them.
    void edits_data() {
        addTextRows({
            {"a local", "locals {\n  x = 1\n  y = '@'\n}\n", "local.y:3"},
            {"a comment", "# @\nlocals {\n  x = 1 /* @ */\n}\n", "layout"},
            {"a comment's sign in a string", "locals {\n  x = '#@'\n}\n", "local.x:2"},
            {"a brace in a heredoc", "locals {\n  x = <<-E\n  }\n  @\n  E\n}\n", "local.x:4"},
            {"a string in a template", "locals {\n  x = '${f('}')}'\n  y = @\n}\n", "local.y:3"},
            {"lifecycle", "resource 't' 'a' {\n  lifecycle {\n    ignore_changes = [@]\n  }\n}\n",
             "t.a lifecycle.ignore_changes:3"},
            {"a provisioner", "resource 't' 'a' {\n  provisioner 'local-exec' {\n    command = '@'\n  }\n}\n",
             "t.a provisioner:3"},
            {"a block on one line", "variable 'v' { default = '@' }\n", "var.v default:1"},
            {"CRLF", "locals {\r\n  x = @\r\n}\r\n", "local.x:2"},
            {"other line ends", "locals {\r\n  x = 1\r\n}\r\n|locals {\n  x = 1\n}\n", "layout"},
            {"other line ends in a heredoc", "locals {\r\n  x = <<E\r\na\r\nE\r\n}|locals {\n  x = <<E\na\nE\n}",
             "local.x:2"},
            {"arguments and blocks in another order", "t 'a' {\nx=1\ny=2\n}\nt 'b' {}|t 'b' {}\nt 'a' {\ny=2\nx=1\n}",
             "layout"},
            {"provisioners in another order",
             "t 'a' {\nprovisioner 'p' {}\nprovisioner 'q' {}\n}|t 'a' {\nprovisioner 'q' {}\nprovisioner 'p' {}\n}",
             "t.a provisioner:2"},
            {"locals in two files", "locals {\nx=1\ny=2\n}|§a.tf§locals { x=1 }§main.tf§locals { y=2 }",
             "layout, layout"},
            {"a list on several lines", "locals { x = [1, f(2)] }|locals {\n x = [\n1,\nf(\n2\n)\n]\n}", "layout"},
            {"a line break between members",
             "locals { x = {\np = a - b\n-c = 1 } }|locals { x = {\np = a\n- b -c = 1 } }", "local.x:2"},
            {"a line break in a heredoc", "locals {\nx = <<E\n${a}${b}\nE\n}|locals {\nx = <<E\n${a}\n${b}\nE\n}",
             "local.x:3"},
            {"a margin", "locals {\nx = <<-E\n a\n\n  ${b}\n E\n}|locals {\nx = <<-E\n\t\ta\n\n\t\t ${b}\nE\n}",
             "layout"},
            {"a margin that stays", "locals {\nx = <<E\n a\nE\n}|locals {\nx = <<E\n  a\nE\n}", "local.x:3"},
            {"a margin beside a line with none",
             "locals {\nx = <<-E\n${a}\n b\nE\n}|locals {\nx = <<-E\n${a}\n  b\nE\n}", "local.x:4"},
            {"a margin on a blank line", "locals {\nx = <<-E\n a\n \nE\n}|locals {\nx = <<-E\n  a\n  \nE\n}",
             "local.x:3"},
            {"a margin after ~", "locals {\nx = <<-E\n ${a~}\n b\nE\n}|locals {\nx = <<-E\n  ${a~}\n  b\nE\n}",
             "local.x:3"},
            {"a no-break space before a marker", "locals {\nx = <<E\n\u00a0E\ny = <<E\nE\nz = '#@'\n}", "local.z:6"},
            {"an alias that moved",
             "provider 'p' {\nalias = 'x'\nr = 1\n}\nprovider 'p' {\nr = 2\n}|provider 'p' {\nr = 1\n}\nprovider 'p' "
             "{\nalias = 'x'\nr = 2\n}",
             "provider.p r:2, provider.p r:6"},
            {"providers in another order",
             "provider 'p' { alias = 'x' }\nprovider 'p' { r = 2 }|provider 'p' { r = 2 }\nprovider 'p' { alias = 'x' "
             "}",
             "layout"},
            {"targets that changed places",
             "moved {\nfrom = a\nto = x\n}\nmoved {\nfrom = b\nto = y\n}|moved {\nfrom = b\nto = x\n}\nmoved {\nfrom = "
             "a\nto = y\n}",
             "moved to:3, moved to:7"},
            {"an override", "locals { x = 1 }§z_override.tf§locals { x = @ }", "local.x:1"},
            {"an override that now comes last",
             "§a_override.tf§locals { x = 1 }§m_override.tf§locals { x = 2 }|§m_override.tf§locals { x = 2 "
             "}§z_override.tf§locals { x = 1 }",
             "local.x:1, local.x:1"},
            {"JSON", "§m.tf.json§{'locals':{'x':'${m[\\'k\\']}',\n'y':'http://h/@'}}", "local.y:2"},
            {"JSON with lists", "§m.tf.json§{'resource':[{'t':{'a':[{'lifecycle':{'x':'@'}}]}}]}", "t.a lifecycle.x:1"},
            {"JSON laid out anew",
             "§m.tf.json§{'locals':{'x':[1],'y':2}}|§m.tf.json§{\n'locals': [{'y': 2}, {'x': [ 1 ]}]\n}", "layout"},
            {"JSON's comments", "§m.tf.json§{'//':'@','resource':{'t':{'a':{'//':{'path':'@'},'n':1}}}}", "layout"},
            {"JSON with a key twice", "§m.tf.json§{'t':{'p':{'x':'@'},'p':{'x':1}}}", "t p:1"},
            {"JSON's provisioners in another order",
             "§m.tf.json§{'t':{'provisioner':{'p':{},'q':{}}}}|§m.tf.json§{'t':{'provisioner':{'q':{},'p':{}}}}",
             "t provisioner:1"},
            {"broken JSON", "§m.tf.json§{'locals':{'x':1,} '@'", ":1"},
        });
    }

    void edits() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        COMPARE_TEXT(editsBetween(filesOf(replaced(split(input, '|').front(), "@", "a")),
                                  filesOf(replaced(split(input, '|').back(), "@", "b"))),
                     expected);
    }

    void noChangeToATokenIsLayout() {
        const std::string everySyntax = readFile(testFile("inputs/every-syntax.tf"));
        const std::vector<HclToken> tokens = lexHcl(everySyntax);
        const auto isCode = [](const HclToken& token) {
            return token.kind != HclToken::Kind::Space && token.kind != HclToken::Kind::Comment &&
                   token.kind != HclToken::Kind::Newline && !trimmed(token.text).empty();
        };
        std::vector<HclToken> code;
        std::ranges::copy_if(tokens, std::back_inserter(code), isCode);
        QVERIFY(code.size() > 200);
        std::mt19937 random(7);
        for (const HclToken& token : code) {
            const std::string_view own = trimmed(token.text);
            const std::string_view other = trimmed(code[random() % code.size()].text);
            for (const std::string& instead :
                 {std::string(), concat(own, own), concat(own, " ", other), std::string(other)}) {
                std::string edited(everySyntax);
                edited.replace(static_cast<std::size_t>(own.data() - everySyntax.data()), own.size(), instead);
                const std::string found = editsBetween({{"", "main.tf", everySyntax}}, {{"", "main.tf", edited}});
                QVERIFY2(instead == own || (!found.empty() && !contains(found, "layout")), edited.c_str());
            }
        }
    }

    void spacesAndCommentsAreLayout() {
        const std::string everySyntax = readFile(testFile("inputs/every-syntax.tf"));
        const std::vector<HclToken> tokens = lexHcl(everySyntax);
        std::mt19937 random(11);
        for (int round = 0; round < 50; ++round) {
            std::string edited = "\n";
            for (const HclToken& token : tokens) {
                constexpr std::array spaces{" ", "\t", " /* a\n\"b */ ", "   "};
                const bool endsTopLine = token.kind == HclToken::Kind::Newline && token.depth <= 1;
                edited += token.kind == HclToken::Kind::Space ? spaces.at(random() % spaces.size()) : token.text;
                edited += endsTopLine && random() % 2 == 0 ? "# <<E \"{\n\n" : "";
            }
            COMPARE_TEXT(editsBetween({{"", "main.tf", everySyntax}}, {{"", "main.tf", edited}}), "layout");
        }
    }
};

const plandiff::testing::Suite<TestLayout> suite("layout");

} // namespace layout_suite

#include "tst_layout.moc"
