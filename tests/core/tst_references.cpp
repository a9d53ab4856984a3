// The graph of what refers to what, from a JSON plan and from the files of a saved one.
#include "core/plan/references.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace references_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::string labelOf(const Symbol& symbol) {
    return concat(symbol.address(), symbol.owner != nullptr ? " " : "", symbol.owner != nullptr ? symbol.name : "");
}

std::string inputsOf(const Symbol* symbol) {
    std::vector<std::string> inputs;
    inputs.reserve(symbol->inputs.size());
    for (const Reference& input : symbol->inputs) {
        inputs.push_back(concat(labelOf(*input.target), input.key.empty() ? "" : concat("[", input.key, "]"),
                                input.path.empty() ? "" : ":", formatPath(input.path)));
    }
    return join(inputs, ", ");
}

std::string labelsOf(const std::vector<const Symbol*>& symbols) {
    std::vector<std::string> labels;
    std::ranges::transform(symbols, std::back_inserter(labels), [](const Symbol* symbol) { return labelOf(*symbol); });
    return join(labels, ", ");
}

const std::string withModule = R"('configuration':{
  'provider_config':{'t.east':{'name':'t','alias':'east','expressions':{'region':{'references':['var.v']}}}},
  'root_module':{
    'variables':{'v':{}},
    'resources':[{'address':'t.a','provider_config_key':'t.east','depends_on':['module.m'],
      'count_expression':{'constant_value':2},
      'provisioners':[{'expressions':{'command':{'references':['self.id','self','local.l']}}}],
      'expressions':{'x':{'references':['module.m[\'k\'].o','module.m[\'k\']','count.index']},'now':{},
                     'rule':[{'port':{'references':['var.v.port','var.v']}}]}}],
    'module_calls':{'m':{'expressions':{'in':{'references':['var.v']}},'module':{
      'variables':{'in':{}},
      'outputs':{'o':{'expression':{'references':['data.t.b[0].meta[0].name','data.t.b[0].meta','data.t.b']}}},
      'resources':[{'address':'data.t.b','expressions':{'y':{'references':['var.in']}}}]}}}}})";

struct FromFiles {
    explicit FromFiles(std::vector<SourceFile> files) : facts{.files = std::move(files)} {}

    Configuration configuration{json::Value()};
    SavedFacts facts;
    ReferenceGraph graph{configuration, &facts};
};

} // namespace

class TestReferences : public QObject {
    Q_OBJECT

private slots:
    void readsTheJson() {
        const PlanPtr plan = load(planOf({}, withModule));
        const ReferenceGraph& graph = plan->plan().references();
        const Symbol* resource = graph.resource("t.a[1]");
        COMPARE_TEXT(inputsOf(resource),
                     "t.a count, t.a depends_on, t.a now, t.a provisioner, t.a rule, t.a x, provider.t.east");
        COMPARE_TEXT(inputsOf(resource->part("x")), "t.a count:index, module.m.output.o[\"k\"]");
        COMPARE_TEXT(inputsOf(resource->part("rule")), "var.v:port");
        COMPARE_TEXT(inputsOf(resource->part("depends_on")), "module.m");
        COMPARE_TEXT(inputsOf(resource->part("provisioner")), "local.l");
        QVERIFY(!resource->part("provisioner")->soleInput()->isDefined());
        QCOMPARE(resource->part("now")->soleInput()->kind, Symbol::Kind::Function);
        COMPARE_TEXT(inputsOf(graph.root().child("m")->find(Symbol::Kind::Output, "o")),
                     "module.m.data.t.b[0]:meta[0].name");
        QCOMPARE(graph.resource("module.other.t.a"), nullptr);
    }

    void walksBothWays() {
        const PlanPtr plan = load(planOf({}, withModule));
        const ReferenceGraph& graph = plan->plan().references();
        const std::array argument{graph.resource("module.m[\"k\"].data.t.b[0]")->part("y")};
        COMPARE_TEXT(labelsOf(upstreamOf(argument)), "module.m.data.t.b y, module.m.var.in, module.m in, var.v");
        const std::array variable{graph.root().find(Symbol::Kind::Variable, "v")};
        const auto stopsAtBlocks = [](const Symbol& symbol) { return symbol.block().kind != Symbol::Kind::Resource; };
        COMPARE_TEXT(labelsOf(downstreamOf(variable, stopsAtBlocks)),
                     "var.v, t.a rule, module.m in, provider.t.east region, module.m.var.in, provider.t.east, "
                     "module.m.data.t.b y, t.a");
    }

    void findsTheSameSymbolInAnotherPlan() {
        const PlanPtr first = load(planOf({}, withModule));
        const PlanPtr second = load(planOf({}, replaced(withModule, "'y'", "'z'")));
        const Symbol* source = first->plan().references().resource("module.m.data.t.b");
        const ReferenceGraph& other = second->plan().references();
        QCOMPARE(other.counterpartOf(*source), other.resource("module.m.data.t.b"));
        QCOMPARE(other.counterpartOf(*source->part("y")), nullptr);
    }

    void readsExpressions_data() {
        addTextRows({
            {"a computed key", "t.b[var.k].id", "t.b:id, var.k"},
            {"a splat", "t.b[*].id", "t.b:id"},
            {"an old splat", "t.b.*.id", "t.b:id"},
            {"keys", "t.b['a.b'].tags['x'][1]", "t.b[\"a.b\"]:tags.x[1]"},
            {"a template", "'var.no ${local.l.a} local.no'", "local.l:a"},
            {"an iterator", "[for v in var.list : v.name]", "var.list"},
            {"a file", "upper(file('${path.module}/f'))", "file, path.module"},
            {"a provider's function", "provider::t::parse(var.k)", "provider, var.k"},
            {"each", "each.value.port", "t.a for_each:value.port"},
            {"an output", "module.m[each.key].o.p", "module.m.output.o:p, t.a for_each:key"},
            {"a comment", "1 # var.no", ""},
        });
    }

    void readsExpressions() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const FromFiles saved({{"", "main.tf",
                                jsonText("resource 't' 'a' {\n for_each = 1\n x = " + input +
                                         "\n}\nresource 't' 'b' {}\nmodule 'm' {}\n")}});
        COMPARE_TEXT(inputsOf(saved.graph.resource("t.a")->part("x")), expected);
    }

    void followsLocalsAndDynamicBlocksToTheirLines() {
        const FromFiles saved({{"", "main.tf",
                                jsonText("locals {\n ports = [1]\n}\nmodule 'm' {\n in = local.ports\n}\n"
                                         "provider 't' {\n alias = 'east'\n}\nprovider 't' {}\n")},
                               {"m", "m/main.tf",
                                jsonText("variable 'in' {}\nresource 't' 'a' {\n provider = t.east\n dynamic 'rule' {\n"
                                         " for_each = var.in\n content { port = rule.value }\n }\n}\n")}});
        const Symbol* resource = saved.graph.resource("module.m.t.a");
        const std::vector<const Symbol*> sources = upstreamOf(std::array{resource->part("rule")});
        COMPARE_TEXT(labelsOf(sources), "module.m.t.a rule, module.m.var.in, module.m in, local.ports");
        QCOMPARE(sources.back()->sources.front()->lines.front().number, 2U);
        COMPARE_TEXT(labelOf(*resource->inputs.back().target), "provider.t.east");
    }

    void endsOnACycle() {
        const FromFiles saved({{"", "main.tf", "locals {\n a = local.b\n b = local.a\n}\n"}});
        const std::array start{saved.graph.root().find(Symbol::Kind::Local, "a")};
        COMPARE_TEXT(labelsOf(upstreamOf(start)), "local.a, local.b");
        COMPARE_TEXT(labelsOf(downstreamOf(start)), "local.a, local.b");
    }
};

const plandiff::testing::Suite<TestReferences> suite("references");

} // namespace references_suite

#include "tst_references.moc"
