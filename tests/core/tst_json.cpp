#include "core/json/canonical.h"
#include "core/json/parser.h"
#include "core/json/writer.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

namespace json_suite {

using namespace plandiff;
using namespace plandiff::testing;
using json::Fault;

namespace {

std::unique_ptr<json::Document> parse(std::string_view text) {
    return json::parse(std::make_shared<Bytes>(text));
}

std::optional<Fault> faultOf(std::string_view text) {
    try {
        parse(text);
    } catch (const json::ParseError& error) {
        return error.fault;
    }
    return std::nullopt;
}

std::string nested(std::size_t depth, const std::string& core = "") {
    return std::string(depth, '[') + core + std::string(depth, ']');
}

} // namespace

class TestJson : public QObject {
    Q_OBJECT

private slots:
    void canonicalBytes_data() {
        addTextRows({
            {"trailing zeros", "[1.50,1.0,100,0.10]", "[1.5,1,100,0.1]"},
            {"exponents", "[1e3,1E+2,12.5e-3,1.25e1,0e5,5e-1,0.001e2,1e0001]", "[1000,100,0.0125,12.5,0,0.5,0.1,10]"},
            {"the sign of zero", "[-0,-0.0,-0e3,0]", "[-0,-0,-0,0]"},
            {"beyond a double", "[9007199254740993,0.12345678901234567890123451]",
             "[9007199254740993,0.12345678901234567890123451]"},
            {"the largest exponent", "1e1000", "1" + std::string(1000, '0')},
            {"white space", " { \"a\" : [ 1 , { } , [ ] ] }\r\n", R"({"a":[1,{},[]]})"},
            {"keys by their bytes", R"({"é":1,"z":2,"Z":3,"":4,"😀":5,"～":6})",
             R"({"":4,"Z":3,"z":2,"é":1,"～":6,"😀":5})"},
            {"keys by their decoded bytes", R"({"\u0062":1,"a":2})", R"({"a":2,"b":1})"},
            {"escapes in a record that is written anew",
             "{\"z\\\"\":\"a[\\\"k\\\"]\\n\",\"y\":\"\",\"x\\/\":\"\\\"\\/\"}",
             "{\"x/\":\"\\\"/\",\"y\":\"\",\"z\\\"\":\"a[\\\"k\\\"]\\n\"}"},
            {"needless escapes", R"(["\u003c\/\u00e9\ud83d\ude00\u0008"])", R"(["</é😀\b"])"},
            {"needed escapes", "[\"\\\"\\\\\\f\\n\\r\\t\\u001F\\u0000\"]", "[\"\\\"\\\\\\f\\n\\r\\t\\u001f\\u0000\"]"},
        });
    }

    void canonicalBytes() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        COMPARE_TEXT(json::canonical(parse(input)->root()), expected);
    }

    void refuses_data() {
        QTest::addColumn<std::string>("input");
        QTest::addColumn<Fault>("fault");
        const auto add = [](Fault fault, std::initializer_list<std::string> inputs) {
            for (const std::string& input : inputs) {
                QTest::newRow(QByteArray::fromStdString(input.substr(0, 40)).toPercentEncoding().constData())
                    << input << fault;
            }
        };
        add(Fault::Empty, {" \n"});
        add(Fault::BadNumber, {"[01]", "[12abc]", "[1.]", "[.5]", "[+1]", "[-]", "[1e]", "[1e+]", "[0x10]"});
        add(Fault::HugeExponent, {"[1e1001]", "[1e-1001]", "[1e99999999999999999999]"});
        add(Fault::DuplicateKey, {R"({"a":1,"a":1})", R"({"b":1,"a":2,"b":3})", R"({"a":1,"\u0061":2})"});
        add(Fault::BadString,
            {R"(["\x"])", R"(["\u12G4"])", R"(["\ud800abcdef"])", R"(["\udc00abcdef"])", "[\"a\tb\"]"});
        add(Fault::BadUtf8, {"[\"\xe9\"]", "[\"\xc0\x80\"]", "[\"\xed\xa0\x80\"]", "{\"a long key \xe9\":1}",
                             "[\"after \\n an escape \xe9\"]"});
        add(Fault::Syntax, {"[1,]", R"({"a":1,})", "{a:1}", R"({"a" 1})", "[tru]", "[1 2]", "[}", "[NaN]"});
        add(Fault::TrailingContent, {"{}{}", "{} x", std::string("{}\0", 3)});
    }

    void refuses() {
        QFETCH(std::string, input);
        QFETCH(Fault, fault);
        QVERIFY(faultOf(input) == fault);
    }

    void everyPrefixIsTruncated() {
        const std::string text = R"({"a":[true,false,null,-1.5e3,"x\n\u00e9\ud83d\ude00é"],"b":{}})";
        for (std::size_t size = 1; size < text.size(); ++size) {
            QVERIFY2(faultOf(text.substr(0, size)) == Fault::Truncated, text.substr(0, size).c_str());
        }
    }

    void depthIsLimited() {
        QVERIFY(!faultOf(nested(512)));
        QVERIFY(faultOf(nested(513)) == Fault::TooDeep);
        // The second copy repeats the first, but lies too deep.
        const std::string tall = nested(300, "1");
        QVERIFY(faultOf("[" + tall + "," + nested(300, tall) + "]") == Fault::TooDeep);
        QVERIFY(!faultOf("[" + nested(300) + "," + nested(511) + "]"));
        QVERIFY(faultOf("[" + nested(300) + "," + nested(512) + "]") == Fault::TooDeep);
    }

    void repeatsKeepTheirKeysAndFlags() {
        const std::string object = R"({"zzzzzzzzzzzzzzzzzzzzzzzzzzzzzz":true,"a":1.0})";
        const std::string sorted = R"({"a":1,"zzzzzzzzzzzzzzzzzzzzzzzzzzzzzz":true})";
        const auto document = parse(concat(R"({"first":)", object, R"(,"second":[)", object, "]}"));
        COMPARE_TEXT(json::canonical(document->root()), concat(R"({"first":)", sorted, R"(,"second":[)", sorted, "]}"));
        QVERIFY(document->root()["second"].holdsTrue());
    }

    void aResourcesValuesAreSharedAcrossSectionsOnlyIfEqual() {
        const auto document =
            parse(R"([{"address":"t.a","values":{"address":"x","n":1}},)"
                  R"([[{"address":"t.a","change":{"before":{"address":"x","n":1},"after":{"address":"x","n":2}}}]]])");
        const json::Value first = document->root().at(0)["values"];
        const json::Value change = document->root().at(1).at(0).at(0)["change"];
        QVERIFY(change["before"]["n"].is(first["n"]));
        COMPARE_TEXT(std::string(change["after"]["n"].text()), "2");
    }

    void anEditedResourceSharesItsOldValuesAndItsNewOnes() {
        const auto document = parse(R"([{"address":"t.a","values":{"n":2}},)"
                                    R"({"address":"t.a","before":{"n":1},"after":{"n":2}},)"
                                    R"({"address":"t.a","values":{"n":1}}])");
        const json::Value root = document->root();
        QVERIFY(root.at(1)["after"].sharesChildrenWith(root.at(0)["values"]));
        QVERIFY(root.at(1)["before"].sharesChildrenWith(root.at(2)["values"]));
        COMPARE_TEXT(json::canonical(root.at(2)), R"({"address":"t.a","values":{"n":1}})");
    }

    void objectsOfOneSizeAreEachSortedByTheirOwnKeys() {
        const auto document =
            parse(R"([{"c":1,"a":2,"b":3},{"c":4,"\u0061":5,"b":6},{"a":7,"c":8,"b":9},{"c":0,"a":[],"b":{}}])");
        COMPARE_TEXT(json::canonical(document->root()),
                     R"([{"a":2,"b":3,"c":1},{"a":5,"b":6,"c":4},{"a":7,"b":9,"c":8},{"a":[],"b":{},"c":0}])");
        QCOMPARE(faultOf(R"([{"c":1,"a":2,"b":3},{"c":1,"b":2,"b":3}])"), Fault::DuplicateKey);
    }

    void lookAlikesDiffer() {
        const auto document = parse(R"([null,"",[],{},false,0,-0,"0","null",[null],{"":null}])");
        for (const json::Value first : document->root()) {
            QVERIFY(!json::equal(first, {}));
            for (const json::Value second : document->root()) {
                QCOMPARE(json::equal(first, second), first.is(second));
            }
        }
    }

    void findsEveryMemberOfALargeObject() {
        std::vector<std::string> members(100);
        for (std::size_t i = 0; i < members.size(); ++i) {
            members[i] = concat("\"k", std::to_string(i), "\":", std::to_string(i));
        }
        const auto document = parse("{" + join(members, ",") + "}");
        for (std::size_t i = 0; i < members.size(); ++i) {
            COMPARE_TEXT(document->root()["k" + std::to_string(i)].text(), std::to_string(i));
        }
        QVERIFY(!document->root()["k100"].exists());
    }

    void writerEscapesWhatATerminalWouldObey() {
        COMPARE_TEXT(json::Writer().string("é\"\x1b\xe2\x80\xae\xe2\x80\xac\xff##[x]").finish(),
                     "\"é\\\"\\u001b\\u202e\\u202c\\ufffd#\\u0023[x]\""
                     "\n");
    }
};

const plandiff::testing::Suite<TestJson> suite("json");

} // namespace json_suite

#include "tst_json.moc"
