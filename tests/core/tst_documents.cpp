// XML and HCL inside strings: how they open, when two are the same, and that opening shows no secret.
#include "core/json/canonical.h"
#include "core/rules/rules_file.h"
#include "core/text/embedded.h"
#include "tests/support/checks.h"
#include "tests/support/encodings.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace documents_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::string opened(std::string_view text) {
    const Embedded embedded = takeAnyApart(text);
    return embedded.document ? concat(nameOf(embedded.layer), " ", json::canonical(embedded.root())) : "plain";
}

std::string planWith(const std::string& document, const std::string& marked = "") {
    const std::string plan = planOf({creating("{'pin':@1,'policy':@2}", "'after_sensitive':{'pin':true}")});
    return replaced(replaced(plan, "@1", jsonString(marked)), "@2", jsonString(document));
}

} // namespace

class TestDocuments : public QObject {
    Q_OBJECT

private slots:
    // In both columns, ' stands for ".
    void opening_data() {
        addTextRows({
            {"XML", "<?xml version='1.0'?>\n<a n='1'>\n <b>x &amp; y</b>\n</a>\n",
             "XML {'(declaration)':'version=\\'1.0\\'','a':{'@n':'1','b':'x &amp; y'}}"},
            {"XML's order", "<a><c/><b name='n'>t</b><c/><!-- why --></a>",
             "XML {'a':{'(comments)':[' why '],'(order)':['c','b n','c'],'b "
             "n':{'(text)':'t','@name':'n'},'c':['','']}}"},
            {"CDATA", "<a> <![CDATA[</a>]]></a>", "XML {'a':' <![CDATA[</a>]]>'}"},
            {"prose", "<a>see <b>this</b></a>", "plain"},
            {"a space between elements", "<a><b/> <b/></a>", "plain"},
            {"a page", "<html>\n<b/>\n</html>", "plain"},
            {"spaces that count", "<a xml:space='preserve'>\n<b/></a>", "plain"},
            {"entities of its own", "<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>", "plain"},
            {"an attribute twice", "<a n='1' n='2'/>", "plain"},
            {"another end", "<a></b>", "plain"},
            {"two roots", "<a/><a/>", "plain"},
            {"too deep", replaced(std::string(40, '['), "[", "<a>") + replaced(std::string(40, ']'), "]", "</a>"),
             "plain"},
            {"HCL", "path 'secret/*' { # why\n  capabilities = ['read',\n 'list',]\n  n = 1\n}\n",
             "HCL {'path secret/*':{'(comments)':['# why'],'capabilities':['read','list'],'n':1}}"},
            {"HCL's order", "b {}\na 'x y' { n = 1.5 }\nb {}",
             "HCL {'(order)':['b','a \\'x y\\'','b'],'a \\'x y\\'':{'n':'${1.5}'},'b':[{},{}]}"},
            {"an argument twice", "a {\nn = 1\nn = 2\n}", "plain"},
            {"nginx", "server {\n  listen 80;\n  a = 1\n}", "plain"},
            {"no block", "a = '{'\n", "plain"},
            {"a block that is cut", "a {\nn = 1\n", "plain"},
        });
    }

    void opening() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        COMPARE_TEXT(opened(jsonText(input)), jsonText(expected));
        QVERIFY(!takeApart(jsonText(input)).document);
    }

    // Two texts, with | between them.
    void equality_data() {
        addTextRows({
            {"XML laid out anew", "<a m=\"1\" n=\"2\"><b></b></a>|<a n='2' m = '1'>\r\n\t<b />\r\n</a>\n", "equal"},
            {"elements in another order", "<a><b/><c/></a>|<a><c/><b/></a>", "differs"},
            {"spaces in a text", "<a>x</a>|<a> x</a>", "differs"},
            {"an attribute and an element", "<a n='1'/>|<a><n>1</n></a>", "differs"},
            {"another comment", "<a/><!--x-->|<a/><!--y-->", "differs"},
            {"HCL laid out anew", "a b {\nm=[\"x\"]\nn=1\n}|a \"b\" {\n  n = 1\n\n  m = [\n\"x\",\n]\n}\n", "equal"},
            {"blocks in another order", "a { n=1 }\nb {}|b {}\na { n=1 }", "differs"},
            {"a number and a string", "a { n = 1 }|a { n = \"1\" }", "differs"},
            {"an expression and a template", "a { n = x.y }|a { n = \"${x.y}\" }", "differs"},
            {"a block and an object", "a {\nb { n = 1 }\n}|a {\nb = { n = 1 }\n}", "differs"},
            {"one label and two", "a \"b c\" { n=1 }|a \"b\" \"c\" { n=1 }", "differs"},
            {"a comment in a list", "a { n = [1 /*x*/] }|a { n = [1 /*y*/] }", "differs"},
            {"a comment in a head", "a /*x*/ { n=1 }|a /*y*/ { n=1 }", "differs"},
        });
    }

    void equality() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::string left = opened(split(input, '|').front());
        const std::string right = opened(split(input, '|').back());
        QVERIFY(left != "plain" && right != "plain");
        COMPARE_TEXT(left == right ? "equal" : "differs", expected);
    }

    void noCharacterButASpaceIsLost() {
        for (const std::string text :
             {"<?xml v='1'?><a id='i' n='1'><b>t</b><!--c--><c key='k'/><b><![CDATA[d]]></b></a>",
              "#c\np \"l\" {\n m = [1, \"s\", true] //d\n n = f(x)\n q { h = <<T\nt\nT\n}\n}\n"}) {
            const std::string whole = opened(text);
            QVERIFY(whole != "plain");
            for (std::size_t at = 0; at < text.size(); ++at) {
                QVERIFY2(isSpace(text[at]) || opened(std::string(text).erase(at, 1)) != whole, text.substr(at).c_str());
                QVERIFY2(opened(std::string(text).replace(at, 1, "z")) != whole, text.substr(at).c_str());
            }
        }
    }

    void aRuleCanNameAPlaceInside() {
        const std::string policy = "path \"kv/*\" {\n  ttl = @\n  capabilities = [\"#\"]\n}";
        const auto planFor = [&](const char* ttl, const char* verb) {
            return planWith(replaced(replaced(policy, "@", ttl), "#", verb));
        };
        const ExplainOptions options{
            .rules = loadRules(sourceFromBytes(
                "rules",
                "version: 1\nexpected:\n- {address: t.a, path: 'policy (HCL) [\"path kv/*\"].ttl', reason: r}\n"))};
        VERIFY_HAS(render(compare(planFor("1", "read"), planFor("2", "read")), Format::Text),
                   "policy (HCL) [\"path kv/*\"].ttl");
        QVERIFY(!differs(unexpectedVerdict(compare(planFor("1", "read"), planFor("2", "read"), options))));
        QVERIFY(differs(unexpectedVerdict(compare(planFor("1", "read"), planFor("2", "list"), options))));
    }

    void aSecretThatStaysHiddenKeepsNoDocumentClosed() {
        const std::string policy =
            "<in><limit calls='@'/><set-header name='x-api-key'><value>heron-invented-@</value></set-header></in>";
        const Report report =
            compare(planWith(jsonText(replaced(policy, "@", "1"))), planWith(jsonText(replaced(policy, "@", "2"))));
        VERIFY_HAS(render(report, Format::Text), "policy (XML) in");
        VERIFY_LACKS(everythingShown(report), "invented");
    }

    // Each @ differs between the plans. The second column is a marked value.
    void whatIsMaskedInTheTextStaysMasked_data() {
        addTextRows({
            {"an element", "<a>\n<password>heron-invented-@</password>\n<n>@</n>\n</a>", ""},
            {"an argument", "seal \"transit\" {\n  token = \"heron-invented-@\"\n  n = @\n}", ""},
            {"a copy across two elements", "<a><b>heron</b><c>invented-@</c></a>", "heron</b><c>invented-@"},
            {"a copy in a label", "path \"heron invented-@\" { n = @ }", "\"heron invented-@\" {"},
        });
    }

    void whatIsMaskedInTheTextStaysMasked() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        QVERIFY(takeAnyApart(replaced(input, "@", "1")).document);
        const auto planFor = [&](const char* digit) {
            return planWith(replaced(input, "@", digit), replaced(expected, "@", digit));
        };
        VERIFY_LACKS(everythingShown(compare(planFor("1"), planFor("2"))), "invented");
        VERIFY_LACKS(everythingShown(describe(load(planFor("1")))), "invented");
    }
};

const plandiff::testing::Suite<TestDocuments> suite("documents");

} // namespace documents_suite

#include "tst_documents.moc"
