// The tree that the window and the HTML report show, a resource's whole text, and the digest of a difference.
#include "core/fingerprint/digest.h"
#include "core/plandiff.h"
#include "core/review/row_digest.h"
#include "tests/support/checks.h"
#include "tests/support/encodings.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace tree_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::string rule(const std::string& name, int port, const std::string& range) {
    return concat("{'description':'", name, "','port':", std::to_string(port), ",'ranges':['", range, "']}");
}

std::string firewall(const std::string& sshRange) {
    return concat("{'id':'sg-1','ingress':[", rule("https", 443, "any"), ",", rule("ssh", 22, sshRange), "]}");
}

Row firstChange(const Entry& left, const Entry& right) {
    const std::vector<Row> groups = compare(planOf({left}), planOf({right})).review;
    return std::ranges::find(groups, Group::Changes, &Row::group)->children.front();
}

/// A line for each row below `parent`. Those of `opened` are loaded too.
std::string treeOf(const Row& parent, const std::vector<std::string>& opened = {}, const std::string& indent = "") {
    const bool loads = parent.loadChildren && std::ranges::count(opened, shortLabelOf(parent)) > 0;
    std::string text;
    for (const Row& row : loads ? parent.loadChildren() : parent.children) {
        const PerSide<MarkedText> cells = summariesOf(row);
        text += concat(indent, shortLabelOf(row), badgeOf(row).empty() ? "" : concat(" <", badgeOf(row), ">"),
                       hasCells(row) ? concat(": ", cells.left.text, " | ", cells.right.text) : "", "\n",
                       treeOf(row, opened, indent + "  "));
    }
    return text;
}

std::string sideOf(const WholeText& text, Side side) {
    std::string lines;
    for (const TextLine& line : text.lines) {
        lines += concat(line.differs ? "!" : " ", line.sides[side].value_or(MarkedText()).text, "\n");
    }
    return lines;
}

} // namespace

class TestTree : public QObject {
    Q_OBJECT

private slots:
    void theOutlineOfAnEditedTextMakesNoRemark() {
        const auto edit = [](const std::string& line) {
            return updating("{'script':'a\\nb\\nc'}", concat("{'script':'a\\n", line, "\\nc'}"));
        };
        COMPARE_TEXT(outlinesOf(firstChange(edit("x"), edit("y")).children.front()).right.text, "\"…\" → \"…\"");
    }

    void whatIsUnchangedIsOneStepAway() {
        const Row group = firstChange(keeping(firewall("office")), updating(firewall("office"), firewall("any")));
        COMPARE_TEXT(treeOf(group),
                     jsonText("ingress[description='ssh'].ranges[0]: 'office' | 'office' → 'any'\nunchanged\n"));
        const std::string opened = treeOf(group, {"unchanged", jsonText("[description='https']")});
        VERIFY_HAS(opened, "      port: 22 | 22\n");
        VERIFY_HAS(opened, "      port: 443 | 443\n");
        VERIFY_LACKS(opened.substr(opened.find("unchanged")), "office");
    }

    void rowsThatShareAWayStandUnderABranch() {
        const Row row = firstChange(keeping("{'a':[{'b':{'c':1,'d':1}}],'z':1}"),
                                    updating("{'a':[{'b':{'c':1,'d':1}}],'z':1}", "{'a':[{'b':{'c':2,'d':3}}],'z':4}"));
        COMPARE_TEXT(treeOf(row), "a[0].b\n  c: 1 | 1 → 2\n  d: 1 | 1 → 3\nz: 1 | 1 → 4\nunchanged\n");
        COMPARE_TEXT(labelOf(row.children.front().children.front()), "a[0].b.c");
    }

    void anElementIsNamedByWhatTellsItFromItsSiblings() {
        const auto rules = [](const std::string& verbs) {
            return concat("{'rule':[{'on':['pods'],'may':['get']},{'on':['secrets','events'],'may':", verbs, "}]}");
        };
        VERIFY_HAS(treeOf(firstChange(keeping(rules("['get']")), updating(rules("['get']"), rules("['get','list']")))),
                   jsonText("rule[on=['secrets', 'events']].may[1]: (absent) | (absent) → 'list'\n"));
    }

    void anElementOfTwoEnvironmentsIsPairedByItsStartAndNamed() {
        const auto rules = [](const std::string& environment, const std::string& sshRange) {
            const auto own = [&](const std::string& name, const std::string& port, const std::string& range) {
                return concat("{'description':'", environment, " ", name, "','port':", port, ",'range':'", range,
                              "','protocol':'tcp','self':true}");
            };
            return concat("{'ingress':[", own("ssh", "22", sshRange), ",", own("web", "443", "all"), "]}");
        };
        const Report report = compare(planOf({keeping(rules("staging", "office"))}),
                                      planOf({updating(rules("prod", "office"), rules("prod", "any"))}));
        VERIFY_HAS(outline(report), jsonText("[description='prod ssh']"));
        VERIFY_HAS(outline(report), jsonText("range: 'office' | 'office' → 'any'"));
        QVERIFY(!contains(outline(report), "(absent)"));
    }

    void anElementThatBothAddInOtherPlacesIsNoEditOfBoth() {
        const auto adding = [](const std::string& after) {
            return planOf({updating("{'path':['a','b']}", concat("{'path':[", after, "]}"))});
        };
        const auto text = [&](const std::string& right) {
            return render(compare(adding("'a','b','c'"), adding(right)), Format::Text);
        };
        QVERIFY(!contains(text("'c','a','b'"), "path[0]"));
        VERIFY_HAS(text("'a','b','c','d'"), "Both plans\n  ~ t.a: update\n      path[2]");
    }

    void aBlockThatComesOrGoesHasNoRowForItsOrder() {
        const auto policy = [](const std::string& first, const std::string& second) {
            const std::string text =
                concat("path \"", first, "\" {\n  a = 1\n}\npath \"", second, "\" {\n  a = 1\n}\n");
            return planOf({creating(concat("{'policy':", jsonString(text), "}"))});
        };
        QVERIFY(!contains(reviewOf(compare(policy("x", "y"), policy("x", "z"))), "(order)"));
        VERIFY_HAS(reviewOf(compare(policy("x", "y"), policy("x", "z"))), "path z");
        VERIFY_HAS(reviewOf(compare(policy("x", "y"), policy("y", "x"))), "(order)");
    }

    void aFlippingElementSaysSoInPlace() {
        const auto plan = [](const char* name) {
            return loadPlan(readSource(testFile(concat("cases/flip-delete-then-create/", name))));
        };
        const std::vector<Row> groups = explain({plan("left.json"), plan("right.json")}).review;
        const std::string tree = treeOf(*std::ranges::find(groups, Group::Changes, &Row::group));
        VERIFY_HAS(tree, "<flip-flop>: (sensitive) → (absent) | (absent) → (sensitive)\n");
    }

    void whatIsDeletedIsNamed() {
        const std::string plan =
            planOf({{"t.a", "'delete'", "{'id':'i-1','name':'web','password':'osprey-7','size':2}"}});
        COMPARE_TEXT(reviewOf(describe(load(plan))), jsonText("- t.a: delete (name = 'web', id = 'i-1', size = 2)\n"));
    }

    void numbersSortAsNumbers() {
        const auto plan = [](const std::string& value) {
            return planOf({at("t.a[10]", creating(concat("{'x':'", value, "'}"))),
                           at("t.a[2]", creating(concat("{'y':'", value, value, "q'}")))});
        };
        const Report report = compare(plan("a"), plan("b"));
        const std::string tree = treeOf(*std::ranges::find(report.review, Group::Changes, &Row::group));
        VERIFY_HAS(tree.substr(0, tree.find("t.a[10]")), "t.a[2]");
        VERIFY_HAS(tree, "t.a[10]");
    }

    void theWholeTextMarksOnlyWhatDiffersBetweenThePlans() {
        const Row row = firstChange(updating("{'size':1,'zone':'a'}", "{'size':2,'zone':'a'}"),
                                    updating("{'size':1,'zone':'a'}", "{'size':2,'zone':'b'}"));
        COMPARE_TEXT(sideOf(wholeText(row), Side::Right), jsonText(" ~ resource 't' 'a' {\n"
                                                                   " ~   size = 1 → 2\n"
                                                                   "!~   zone = 'a' → 'b'\n"
                                                                   "   }\n"));
    }

    void textOfOnePlanIsHeadedBeforeAndAfter() {
        const Report report = describe(load(planOf({updating("{'s':'one\\ntwo'}", "{'s':'one\\nthree'}")})));
        const WholeText text =
            valueText(std::ranges::find(report.review, Group::Changes, &Row::group)->children.front().children.front());
        QVERIFY(text.titles == (PerSide<std::string>{"Before", "After"}));
        COMPARE_TEXT(sideOf(text, Side::Left), "   one\n!  two\n");
    }

    void aNewResourceIsWholeWithItsScriptsAndProvisioners() {
        const std::string values =
            R"({'none':null,'policy':'{\'Statement\':[{\'Action\':\'s3:*\'}]}','script':'set -e\nrm -rf x\n'})";
        const std::string block =
            "'configuration':{'root_module':{'resources':[{'address':'t.a','expressions':{'vpc':{'references':['t.v.id'"
            ",'t.v']}},"
            "'provisioners':[{'type':'local-exec','expressions':{'command':{'constant_value':'echo hi'}}}]}]}}";
        COMPARE_TEXT(
            reviewOf(describe(load(planOf({creating(values, "'after_unknown':{'id':true,'vpc':true}")}, block)))),
            jsonText("+ t.a: create\npolicy (JSON)\nStatement [{Action = 's3:*'}]\nscript\n1 │ set -e\n2 │ rm -rf x\n"
                     "vpc (known after apply) # uses t.v.id\nprovisioner['local-exec'].command 'echo hi'\n"));
    }

    void everyChangedStretchOfALongLineIsShown() {
        const auto line = [](const std::string& first, const std::string& last) {
            std::string text = "{'v':'start " + first;
            for (int i = 0; i < 40; ++i) {
                text += " filler";
            }
            return concat(text, " ", last, " end'}");
        };
        const Row row = firstChange(creating(line("ash", "elm")), creating(line("oak", "yew"))).children.front();
        const MarkedText text = summariesOf(row).right;
        COMPARE_TEXT(text.text, "\"start oak filler filler filler… filler filler filler yew end\"");
        QCOMPARE(text.marks.size(), std::size_t{2});
        COMPARE_TEXT(text.text.substr(text.marks.back().begin, text.marks.back().end - text.marks.back().begin), "yew");
    }

    void theJsonReportCountsEphemeralResources() {
        const auto json = [](const Entry& entry) { return render(describe(load(planOf({entry}))), Format::Json); };
        VERIFY_HAS(json({"ephemeral.t.a", "'open'"}), "\"ephemeral_opened\": 1");
        VERIFY_LACKS(json(creating("{}")), "ephemeral_opened");
    }

    void wideCharactersAlign() {
        const std::string text = render(
            compare(planOf({creating("{'abcdefgh':1,'名前':1}")}), planOf({creating("{'abcdefgh':2,'名前':2}")})),
            Format::Text);
        VERIFY_HAS(text, "      abcdefgh  1  │  2\n      [\"名前\"]  1  │  2\n");
    }

    void aDigestHasNoWordingAndNoRanking() {
        const Row row = firstChange(creating("{'a':1,'b':1}"), creating("{'a':2,'b':2}"));
        Row other = row;
        std::swap(other.children[0], other.children[1]);
        other.children[0].notes.push_back({Say::Reordered});
        COMPARE_TEXT(digestOf(other, "key"), digestOf(row, "key"));
    }

    /// The digests are those that release 1.1 gave with this key.
    void formerDigests_data() {
        addTextRows({
            {"a resource", "cases/revert-by-variable example_sensitive.sensitive", "7c173c31c71ed4c1064baa9a"},
            {"a variable", "cases/revert-by-variable var.signing", "966e94ee56c536b1f4ce5926"},
            {"a part of one", "cases/dropped-key-from-variable var.things", "08bf3b6e642c4f72d15303d0"},
            {"a new output", "cases/output-changed output.ports", "6b33fa1b670fc39be4cc8cd9"},
            {"an edited output", "cases/output-changed output.url", "87aeb71f13fe1859ba35bb70"},
            {"an ephemeral resource", "cases/ephemeral-resource-terraform-vs-tofu ephemeral.random_password.x",
             "42f7b8ab4038630dd2b2b5a0"},
            {"a repeat", "field/noise-default-tag-date tags_all.built", "b6d04f4568b4784020cfa1fd"},
        });
    }

    void formerDigests() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::vector<std::string_view> words = split(input, ' ');
        const std::filesystem::path folder = testFile(std::string(words.front()));
        const Report report = compare(readFile(folder / "left.json"), readFile(folder / "right.json"));
        std::string digests;
        for (const Row& group : report.review) {
            for (const Row& row : group.children) {
                digests += row.name == words.back() ? formerDigestOf(row, "key") : "";
            }
        }
        VERIFY_HAS(digests, expected);
    }

    void aFormerDigestMarksEachObjectThatWasShortened() {
        const auto piece = [](std::string_view text) { return concat(std::to_string(text.size()), ":", text); };
        const std::string value = R"([{"a":1,"b":null}])";
        std::string message =
            concat(piece("t.a"), piece("not in this plan"), "0:", piece("create"), "0:", piece("rule"));
        message += concat("0:0:0:0:0:0:0:0:", piece("[{a = 1, …}]"), "0:", piece(value), "0:0:", piece(value), "0:0:");
        const Report report = compare(planOf({}), planOf({creating("{'rule':[{'a':1,'b':null}]}")}));
        const auto changes = std::ranges::find(report.review, Group::Changes, &Row::group);
        COMPARE_TEXT(formerDigestOf(changes->children.front(), "key"), hmacSha256("key", message));
    }

    void aDigestFollowsTheDifferenceAndTheKey() {
        const auto digest = [](const std::string& password, const std::string& other, std::string_view key) {
            const auto database = [&](const std::string& value) {
                return creating(concat("{'password':'", value, "','other':'", other, "'}"));
            };
            return digestOf(firstChange(database("first-secret"), database(password)), key);
        };
        const std::string usual = digest("second-secret", "a", "key");
        QVERIFY(digest("second-secret", "b", "key") == usual);
        QVERIFY(digest("third-secret", "a", "key") != usual);
        QVERIFY(digest("second-secret", "a", "another key") != usual);
    }
};

const plandiff::testing::Suite<TestTree> suite("tree");

} // namespace tree_suite

#include "tst_tree.moc"
