// The tree that the window and the HTML report show, a resource's whole text, and the digest of a difference.
#include "core/plandiff.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::string rule(const std::string& name, int port, const std::string& range) {
    return concat("{'description':'", name, "','port':", std::to_string(port), ",'ranges':['", range, "']}");
}

std::string firewall(const std::string& sshRange) {
    return concat("{'id':'sg-1','ingress':[", rule("https", 443, "any"), ",", rule("ssh", 22, sshRange), "]}");
}

std::vector<Row> nested(Report report) {
    nest(report.review);
    return std::move(report.review);
}

Row firstChange(const Entry& left, const Entry& right) {
    const std::vector<Row> groups = nested(compare(planOf({left}), planOf({right})));
    return std::ranges::find(groups, Group::Changes, &Row::group)->children.front();
}

/// A line for each row below `parent`. Those of `opened` are loaded too.
std::string treeOf(const Row& parent, const std::vector<std::string>& opened = {}, const std::string& indent = "") {
    const bool loads = parent.loadChildren && std::ranges::count(opened, parent.label) > 0;
    std::string text;
    for (const Row& row : loads ? parent.loadChildren() : parent.children) {
        text +=
            concat(indent, row.label, row.badge.empty() ? "" : concat(" <", row.badge, ">"),
                   hasCells(row) ? concat(": ", row.cells.left.summary.text, " | ", row.cells.right.summary.text) : "",
                   "\n", treeOf(row, opened, indent + "  "));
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

class TestNesting : public QObject {
    Q_OBJECT

private slots:
    void equalSiblingsAreOneStepAway() {
        const Row group = firstChange(keeping(firewall("office")), updating(firewall("office"), firewall("any")));
        COMPARE_TEXT(treeOf(group), jsonText("ingress\n"
                                             "  [description='ssh']\n"
                                             "    ranges[0]: 'office' | 'office' → 'any'\n"
                                             "    2 equal values\n"
                                             "  1 equal element\n"
                                             "1 equal attribute\n"));
        const std::string opened =
            treeOf(group, {"2 equal values", "1 equal element", jsonText("[description='https']")});
        VERIFY_HAS(opened, "      port: 22 | 22\n");
        VERIFY_HAS(opened, "      port: 443 | 443\n");
    }

    void aChainOfOnlyChildrenTakesOneRow() {
        const Row row = firstChange(creating("{'a':[{'b':{'c':1}}]}"), creating("{'a':[{'b':{'c':2}}]}"));
        COMPARE_TEXT(treeOf(row), "a[0].b.c: 1 | 2\n");
        COMPARE_TEXT(wholeLabelOf(row.children.front()), "a[0].b.c");
    }

    void aFlippingElementSaysSoInPlace() {
        const auto plan = [](const char* name) {
            return loadPlan(readSource(testFile(concat("cases/flip-delete-then-create/", name))));
        };
        const std::vector<Row> groups = nested(explain({plan("left.json"), plan("right.json")}));
        VERIFY_HAS(treeOf(groups.at(1)), "<flip-flop>: deletes it | creates it\n");
    }

    void whatIsDeletedShowsAsRemoved() {
        const std::string plan = planOf({{"t.a", "'delete'", "{'name':'web'}"}});
        const std::vector<Row> groups = nested(compare(plan, plan));
        VERIFY_HAS(treeOf(groups.back(), {"t.a"}), jsonText("name: 'web' → (removed) | 'web' → (removed)\n"));
    }

    void numbersSortAsNumbers() {
        const auto plan = [](const std::string& value) {
            return planOf({at("t.a[10]", creating(concat("{'x':'", value, "'}"))),
                           at("t.a[2]", creating(concat("{'y':'", value, value, "q'}")))});
        };
        const std::string tree = treeOf(nested(compare(plan("a"), plan("b"))).front());
        QVERIFY2(tree.find("t.a[2]") < tree.find("t.a[10]"), tree.c_str());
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
        const WholeText text = valueText(nested(report).front().children.front().children.front());
        QVERIFY(text.titles == (PerSide<std::string>{"Before", "After"}));
        COMPARE_TEXT(sideOf(text, Side::Left), "   one\n!  two\n");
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

QTEST_APPLESS_MAIN(TestNesting)
#include "tst_nesting.moc"
