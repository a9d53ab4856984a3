#include "core/plan/address.h"
#include "core/plan/provider.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace plan_suite {

using namespace plandiff;
using namespace plandiff::testing;

class TestPlan : public QObject {
    Q_OBJECT

private slots:
    void addresses_data() {
        addTextRows({
            {"plain", "aws_vpc.main", "|aws_vpc.main|aws_vpc|"},
            {"data", "data.aws_ami.base[0]", "|data.aws_ami.base|aws_ami|0"},
            {"ephemeral", "ephemeral.random_password.x", "|ephemeral.random_password.x|random_password|"},
            {"a string key is no number", R"(t.a["0"])", R"(|t.a|t|"0")"},
            {"dots and brackets in keys", "module.a[\"x.module.y\\\"]\"].module.b[1].t.c[\"].\"]",
             "module.a[\"x.module.y\\\"]\"].module.b[1]|t.c|t|\"].\""},
            {"a resource called module", "module.data.t.module", "module.data|t.module|t|"},
            {"deferred", "t.a[*]", "|t.a|t|*"},
            {"a module alone", "module.a", "malformed"},
            {"an open key", "t.a[\"x]", "malformed"},
            {"an empty step", "t..a", "malformed"},
            {"nothing", "", "malformed"},
        });
    }

    void addresses() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::optional<Address> address = parseAddress(input);
        COMPARE_TEXT(address ? concat(address->module, "|", address->resource, "|", address->type, "|", address->key)
                             : "malformed",
                     expected);
    }

    void pathsKeepTheirSteps() {
        COMPARE_TEXT(formatPath({"tags", "Scope.Environment"}), R"(tags["Scope.Environment"])");
        COMPARE_TEXT(formatPath({"tags", "Scope", "Environment"}), "tags.Scope.Environment");
        COMPARE_TEXT(formatPath({"a", std::size_t{0}, "0", ""}), R"(a[0]["0"][""])");
    }

    void providers() {
        QVERIFY(isSameProvider("registry.terraform.io/hashicorp/aws", "registry.opentofu.org/hashicorp/aws"));
        QVERIFY(isSameProvider("aws", "registry.terraform.io/hashicorp/aws"));
        QVERIFY(isSameProvider("aws.east", "registry.terraform.io/-/aws"));
        QVERIFY(!isSameProvider("registry.terraform.io/hashicorp/aws", "registry.terraform.io/other/aws"));
        QVERIFY(!isSameProvider("example.com/hashicorp/aws", "registry.terraform.io/hashicorp/aws"));
    }

    void schemaTypesAreFoundByProvider() {
        using Shape = SchemaType::Shape;
        const SchemaPtr schema =
            schemaOf("{'attributes':{'m':{'type':['map',['object',{'l':['list','string']}]],'sensitive':true}},"
                     "'block_types':{'b':{'nesting_mode':'set','block':{'attributes':{'w':{'type':'string','write_only'"
                     ":true}}}}}}");
        const SchemaType type = schema->resource("example.com/acme/p", "managed", "t");
        QVERIFY(type.member("m").isSecret());
        QCOMPARE(type.member("m").member("any").member("l").shape(), Shape::List);
        QCOMPARE(type.member("b").shape(), Shape::Set);
        QVERIFY(type.member("b").element().member("w").isSecret());
        QCOMPARE(schema->resource("example.com/other/p", "managed", "t").shape(), Shape::Unknown);
        QCOMPARE(schema->resource("example.com/acme/p", "data", "t").shape(), Shape::Unknown);
        VERIFY_HAS(errorOf([] { loadSchema(sourceFromBytes("x", planOf({}))); }), "x: is not a provider schema");
    }

    void actionsAreCounted() {
        const PlanPtr plan = load(planOf({{.actions = "'create','delete'"},
                                          {.actions = "'forget','create'"},
                                          {.actions = "'open'"},
                                          {.actions = "'no-op'"},
                                          {.actions = "'forget'"}}));
        COMPARE_TEXT(plan->plan().actionCounts().inWords(),
                     "2 replace, 1 forget, 1 no-op, 1 ephemeral resource opened");
    }
};

const plandiff::testing::Suite<TestPlan> suite("plan");

} // namespace plan_suite

#include "tst_plan.moc"
