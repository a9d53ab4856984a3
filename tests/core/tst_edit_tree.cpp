// What one plan edits in a value.
#include "core/plan/edit_tree.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace edit_tree_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

/// The path of each leaf, with `+` if it comes and `-` if it goes.
std::string leavesOf(const Entry& entry, const EditOptions& options = {}) {
    const PlanPtr plan = load(planOf({entry}));
    std::vector<std::string> paths;
    forEachLeaf(editTree(plan->plan().changes().begin()->change.values(), options), [&](const Edit& leaf) {
        paths.push_back(concat(leaf.adds() ? "+" : "", leaf.removes() ? "-" : "", formatPath(leaf.path)));
    });
    return join(paths, " ");
}

} // namespace

class TestEditTree : public QObject {
    Q_OBJECT

private slots:
    void holdsOnlyWhatIsEdited() {
        COMPARE_TEXT(leavesOf(updating("{'a':1,'m':{'x':1,'y':2},'z':3}", "{'a':1,'m':{'x':2,'w':2},'z':3}")),
                     "+m.w m.x -m.y");
        COMPARE_TEXT(leavesOf(keeping("{'a':1}")), "");
    }

    void alignsElements() {
        COMPARE_TEXT(leavesOf(updating("{'r':[{'name':'b','p':1},{'name':'c','p':2}]}",
                                       "{'r':[{'name':'a','p':9},{'name':'b','p':1},{'name':'c','p':3}]}")),
                     "+r[0] r[2].p");
    }

    void noticesAnotherOrder() {
        const PlanPtr plan = load(planOf({updating("{'l':[1,2,3]}", "{'l':[3,1,2]}")}));
        const Edit root = editTree(*plan->plan().changes().begin(), nullptr);
        QVERIFY(root.children.front().isReordered);
        QVERIFY(root.children.front().children.empty());
    }

    void opensDocumentsOnRequest() {
        const Entry entry = updating(R"({'p':'{\'a\':1,\'b\':1}'})", R"({'p':'{\'a\':1,\'b\':2}'})");
        COMPARE_TEXT(leavesOf(entry), "p.b");
        COMPARE_TEXT(leavesOf(entry, {.opensDocuments = false}), "p");
    }

    void entersANewValueOnRequest() {
        const Entry entry = creating("{'b':[{'x':1}],'n':'a'}");
        COMPARE_TEXT(leavesOf(entry, {.entersWholeValues = true}), "+b[0].x +n");
    }
};

const plandiff::testing::Suite<TestEditTree> suite("edit_tree");

} // namespace edit_tree_suite

#include "tst_edit_tree.moc"
