// The typed tree of differences, as later stages see it.
#include "core/compare/comparison.h"
#include "core/secrets/masker.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace model_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

struct Compared {
    Compared(const std::string& left, const std::string& right)
        : plans{load(left), load(right)}, comparison(comparePlans(plans, nullptr, {})) {}

    const Finding& first() const { return comparison.findings.front(); }

    PerSide<PlanPtr> plans;
    Comparison comparison;
};

/// `path=` for an equal node and `path!` for one that differs.
std::string kindsOf(const std::vector<ValueDiff>& nodes) {
    std::string text;
    for (const ValueDiff& node : nodes) {
        text += concat(formatPath(node.path), node.kind == ValueDiff::Kind::Equal ? "= " : "! ");
    }
    return text;
}

} // namespace

class TestModel : public QObject {
    Q_OBJECT

private slots:
    void aResourceKnowsItsActionsAndWhoDestroysIt() {
        Entry replacing = updating("{'v':1}", "{'v':2}");
        replacing.actions = "'create','delete'";
        const Compared pair(planOf({updating("{'v':1}", "{'v':2}")}), planOf({replacing}));
        COMPARE_TEXT(pair.first().address(Side::Left), "t.a");
        QVERIFY(pair.first().actions() == (PerSide<Action>{Action::Update, Action::Replace}));
        QVERIFY(pair.first().soleDestroyer() == Side::Right);

        replacing.actions = "'create','forget'";
        QVERIFY(!Compared(planOf({keeping("{'v':1}")}), planOf({replacing})).first().soleDestroyer());
    }

    void aNodeKnowsWhetherTheConfigurationWritesIt() {
        const std::string written = configured("{'a':{'constant_value':1},'b':[{'c':{'references':['var.x']}}]}");
        const Compared pair(planOf({creating("{'a':0,'b':[{'c':0,'d':0}],'e':0}")}),
                            planOf({creating("{'a':1,'b':[{'c':1,'d':1}],'e':1}")}, written));
        const std::vector<ValueDiff>& attributes = pair.first().mainDetail()->diff.children;
        const std::vector<ValueDiff>& members = attributes.at(1).children.at(0).children;
        COMPARE_TEXT(kindsOf(members), "b[0].c! b[0].d! ");
        QCOMPARE(attributes.at(0).written(Side::Left), Writes::NotKnown);
        QCOMPARE(attributes.at(0).written(Side::Right), Writes::Literal);
        QCOMPARE(members.at(0).written(Side::Right), Writes::Expression);
        QCOMPARE(members.at(1).written(Side::Right), Writes::Nothing);
        QCOMPARE(attributes.at(2).written(Side::Right), Writes::Nothing);
    }

    void equalBranchesAreBuiltOnRequest() {
        const Compared pair(planOf({creating("{'a':{'x':1},'r':[{'name':'m','p':1},{'name':'n','p':2}]}")}),
                            planOf({creating("{'a':{'x':1},'r':[{'name':'m','p':1},{'name':'n','p':3}]}")}));
        const ValueDiff& root = pair.first().mainDetail()->diff;
        COMPARE_TEXT(kindsOf(root.children), "r! ");
        const std::vector<ValueDiff> attributes = allChildren(root);
        COMPARE_TEXT(kindsOf(attributes), "a= r! ");
        QVERIFY(attributes.at(0).children.empty());
        COMPARE_TEXT(kindsOf(allChildren(attributes.at(0))), "a.x= ");
        const std::vector<ValueDiff> rules = allChildren(attributes.at(1));
        COMPARE_TEXT(kindsOf(rules), "r[0]= r[1]! ");
        COMPARE_TEXT(kindsOf(allChildren(rules.at(1))), "r[1].name= r[1].p! ");
    }

    void secretsAreFoundInAnyNumberOfPlans() {
        const PlanPtr plain = load(planOf({creating("{'v':'a heron-invented-7 b'}")}));
        const PlanPtr marking =
            load(planOf({at("t.b", creating("{'v':'heron-invented-7'}", "'after_sensitive':{'v':true}"))}));
        const auto shown = [](const std::vector<const Plan*>& plans) {
            const Masker masker(plans, nullptr, {});
            return masker.maskInside("a heron-invented-7 b", masker.secrecy({}));
        };
        COMPARE_TEXT(shown({&plain->plan()}), "a heron-invented-7 b");
        COMPARE_TEXT(shown({&marking->plan()}), "a (sensitive) b");
        COMPARE_TEXT(shown({&plain->plan(), &plain->plan(), &marking->plan()}), "a (sensitive) b");
    }
};

const plandiff::testing::Suite<TestModel> suite("model");

} // namespace model_suite

#include "tst_model.moc"
