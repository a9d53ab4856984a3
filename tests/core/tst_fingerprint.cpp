#include "core/json/canonical.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <set>

namespace fingerprint_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

constexpr std::string_view hintA = "{'resource':'t.a','attribute':['id']}";
constexpr std::string_view hintB = "{'resource':'t.a','attribute':['tags','x']}";
constexpr std::string_view hintC = "{'resource':'t.b','attribute':[]}";

std::string withHints(const std::string& hints, const std::string& input = "[1,2]", const std::string& prior = "1") {
    return planOf(
        {creating("{'input':" + input + "}")},
        concat("'relevant_attributes':[", hints, "],'prior_state':{'values':{'outputs':{'o':{'value':", prior, "}}}}"));
}

std::string print(const std::string& plan, Scheme scheme) {
    return load(plan)->fingerprint(scheme).text();
}

} // namespace

class TestFingerprint : public QObject {
    Q_OBJECT

private slots:
    void knownAnswers() {
        const PlanPtr plan = load(R"({"timestamp":"now","resource_changes":[]})");
        COMPARE_TEXT(json::canonical(plan->normalForm(Scheme::Stable1)), R"({"resource_changes":[]})");
        // From sha256sum and `openssl dgst -sha256 -hmac key`.
        COMPARE_TEXT(plan->fingerprint().text(),
                     "stable1:c57b3aae40acf080568f34f916912dd6cb08186918a3e0a21ecaab6f2268b0c6");
        COMPARE_TEXT(plan->keyedFingerprint(Scheme::Strict1, "key").text(),
                     "strict1-hmac:9c23f4e8d6300a2ba1be8e58458362af375a272508fd52d8acc45db5a7e34e9d");
    }

    void allOrdersOfThreeHintsAgree() {
        std::vector<std::string> hints{std::string(hintA), std::string(hintB), std::string(hintC)};
        std::ranges::sort(hints);
        std::set<std::string> prints;
        int orders = 0;
        do {
            prints.insert({print(withHints(join(hints, ",")), Scheme::Stable1),
                           print(withHints(join(hints, ",")), Scheme::Strict1)});
            ++orders;
        } while (std::ranges::next_permutation(hints).found);
        QCOMPARE(orders, 6);
        QCOMPARE(prints.size(), 2U);
    }

    void realEditsEachGiveAnother() {
        const std::string hints = concat(hintA, ",", hintB);
        const std::vector<std::string> plans{
            withHints(hints),
            withHints(replaced(hints, "'id'", "'arn'")),
            withHints(concat(hints, ",", hintC)),
            withHints(std::string(hintA)),
            withHints(concat(hints, ",", hintA)),
            withHints(replaced(hints, "'tags','x'", "'x','tags'")),
            withHints(hints, "[2,1]"),
            withHints(hints, "[1,2]", "2"),
            withHints(hints, "[1,3]"),
        };
        for (const Scheme scheme : {Scheme::Stable1, Scheme::Strict1}) {
            std::set<std::string> prints;
            for (const std::string& plan : plans) {
                prints.insert(print(plan, scheme));
            }
            QCOMPARE(prints.size(), plans.size());
        }
    }

    // `@` stands for a list of two strings, and `#` for one of two objects.
    void listsAreFoundByPosition_data() {
        const auto inConfig = [](const std::string& module) {
            return "'configuration':{'root_module':" + module + "}";
        };
        addTextRows({
            {"changes", "'resource_changes':#", "sorted"},
            {"drift", "'resource_drift':#", "sorted"},
            {"invocations", "'action_invocations':#", "sorted"},
            {"deferred invocations", "'deferred_action_invocations':#", "sorted"},
            {"replace paths", "'resource_changes':[{'change':{'replace_paths':@}}]", "sorted"},
            {"planned modules", "'planned_values':{'root_module':{'child_modules':[{'child_modules':#}]}}", "sorted"},
            {"prior resources", "'prior_state':{'values':{'root_module':{'child_modules':[{'resources':#}]}}}",
             "sorted"},
            {"references",
             inConfig(
                 "{'module_calls':{'m':{'module':{'resources':[{'expressions':{'b':[{'x':{'references':@}}]}}]}}}}"),
             "sorted"},
            {"deferred changes", "'deferred_changes':#", "kept"},
            {"checks", "'checks':#", "kept"},
            {"replace paths of drift", "'resource_drift':[{'change':{'replace_paths':@}}]", "kept"},
            {"actions", "'resource_changes':[{'change':{'actions':@}}]", "kept"},
            {"an attribute called relevant_attributes",
             "'resource_changes':[{'change':{'after':{'relevant_attributes':@}}}]", "kept"},
            {"an attribute called resources",
             "'planned_values':{'root_module':{'resources':[{'values':{'resources':#}}]}}", "kept"},
            {"references in a constant",
             inConfig("{'resources':[{'expressions':{'x':{'constant_value':{'references':@}}}}]}"), "kept"},
            {"blocks called references", inConfig("{'resources':[{'expressions':{'references':#}}]}"), "kept"},
            {"references of an output", inConfig("{'outputs':{'o':{'expression':{'references':@}}}}"), "kept"},
            {"references of a module call", inConfig("{'module_calls':{'m':{'expressions':{'x':{'references':@}}}}}"),
             "kept"},
            {"configured resources", inConfig("{'resources':#}"), "kept"},
        });
    }

    void listsAreFoundByPosition() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const auto plan = [&](std::string_view strings, std::string_view objects) {
            return jsonText(
                concat("{'output_changes':{},", replaced(replaced(input, "@", strings), "#", objects), "}"));
        };
        const Report report = compare(plan("['a','b']", "[{'address':'a'},{'address':'b'}]"),
                                      plan("['b','a']", "[{'address':'b'},{'address':'a'}]"));
        QVERIFY(report.plans.left.strictFingerprint != report.plans.right.strictFingerprint);
        QCOMPARE(report.plans.left.stableFingerprint == report.plans.right.stableFingerprint, expected == "sorted");
        QCOMPARE(report.order.size(), expected == "sorted" ? 1U : 0U);
        QCOMPARE((outline(report) + outline(report, Group::Context)).empty(), expected == "sorted");
    }

    void elementsSortByAddressAndThenBytes() {
        const PlanPtr plan = load(jsonText(
            "{'resource_changes':[{'a':1,'address':'z'},{'b':2,'address':'y'},{'b':1,'address':'y'},{'address':5}],"
            "'relevant_attributes':['a','a!','\\n',10,9]}"));
        COMPARE_TEXT(json::canonical(plan->normalForm(Scheme::Stable1)),
                     jsonText("{'relevant_attributes':['\\n','a!','a',10,9],"
                              "'resource_changes':[{'address':5},{'address':'y','b':1},{'address':'y','b':2},{'a':1,'"
                              "address':'z'}]}"));
    }

    void onlyTheTopLevelTimestampIsDropped() {
        QCOMPARE(compare(planOf({}, "'timestamp':'a'"), planOf({})).verdict, Verdict::Identical);
        QCOMPARE(compare(planOf({creating("{'timestamp':1}")}), planOf({creating("{'timestamp':2}")})).verdict,
                 Verdict::ChangesDiffer);
    }

    void fingerprintsParseWholeOrNotAtAll() {
        const std::string hex(64, 'a');
        COMPARE_TEXT(parseFingerprint(" strict1-hmac:" + hex + "\n").text(), "strict1-hmac:" + hex);
        VERIFY_HAS(errorOf([] { parseFingerprint(""); }), "is empty");
        VERIFY_HAS(errorOf([&] { parseFingerprint(hex); }), "names no scheme");
        VERIFY_HAS(errorOf([&] { parseFingerprint("stable2:" + hex); }), "does not know");
        VERIFY_HAS(errorOf([&] { parseFingerprint("stable1:" + hex.substr(1)); }), "is shortened");
        VERIFY_HAS(errorOf([&] { parseFingerprint("stable1:" + hex + "a"); }), "not 64");
    }
};

const plandiff::testing::Suite<TestFingerprint> suite("fingerprint");

} // namespace fingerprint_suite

#include "tst_fingerprint.moc"
