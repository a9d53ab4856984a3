// Two YAML texts open as equal documents only if Helm, kubectl and cloud-init read them alike.
#include "core/json/canonical.h"
#include "core/text/yaml.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

namespace yaml_suite {

using namespace plandiff;
using namespace plandiff::testing;

class TestYaml : public QObject {
    Q_OBJECT

private slots:
    // Two texts, with | between them.
    void equality_data() {
        addTextRows({
            {"order, quotes and style", "a: x\nb: [1]\n|\"b\":\n- 1\n'a': \"x\"\n", "equal"},
            {"nulls", "a: ~\n|a:\n", "equal"},
            {"words that start as numbers do", "a: [500m, 0xy, 1Gi, no-one]|a: ['500m', '0xy', '1Gi', 'no-one']",
             "equal"},
            {"y", "a: y\n|a: 'y'\n", "differs"},
            {"N", "a: N\n|a: 'N'\n", "differs"},
            {"hexadecimal", "a: 0x1F\n|a: '0x1F'\n", "differs"},
            {"binary", "a: -0b11\n|a: '-0b11'\n", "differs"},
            {"base 60", "a: 22:22\n|a: '22:22'\n", "differs"},
            {"infinity", "a: .inf\n|a: '.inf'\n", "differs"},
            {"a time", "a: 2027-01-31T10:00:00Z\n|a: '2027-01-31T10:00:00Z'\n", "differs"},
            {"a key that is a boolean", "a: {on: 1}\n|a: {'on': 1}\n", "differs"},
            {"a key that is a fraction", "1.10: a\n|'1.10': a\n", "differs"},
            {"a key that is a port", "8080: a\n|'8080': a\n", "equal"},
            {"a key with a tag", "!!str on: 1\n|on: 1\n", "differs"},
            {"a key that looks like a tag", "a: !Ref b\n|a: {'!Ref': b}\n", "differs"},
            {"a key's anchor", "a: &x 1\n&x b: 2\nc: *x\n|a: 1\nb: 2\nc: b\n", "equal"},
            {"a merge below a key", "a: {<<: {n: 1}, r: 5}|a: {r: 5, <<: {n: 1}}", "differs"},
            {"keys above a merge", "a: {r: 5, s: 6, <<: {r: 1}}|a: {s: 6, r: 5, <<: {r: 1}}", "equal"},
            {"a merge in quotes", "a: {<<: {r: 1}}|a: {'<<': {r: 1}}", "differs"},
            {"a list and documents", "- a: 1\n- b: 2\n|a: 1\n---\nb: 2\n", "differs"},
            {"an empty first document", "a: 1\n|---\n---\na: 1\n", "differs"},
            {"a marker and an empty last document", "a: 1\n|---\na: 1\n---\n", "equal"},
            {"a version", "a: 1\n|%YAML 1.1\n---\na: 1\n", "differs"},
            {"a header that moved", "#cloud-config\na: 1\n|a: 1\n#cloud-config\n", "differs"},
            {"a second header", "## template: jinja\n#cloud-config\na: 1\n|## template: jinja\na: 1\n#cloud-config\n",
             "differs"},
            {"a comment that moved", "# note\na: 1\n|a: 1 # note\n", "equal"},
            {"a key that looks like comments", "a: 1 # x\n|a: 1\n(comments): ['# x']\n", "differs"},
        });
    }

    void equality() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const ParsedYaml left = parseYaml(split(input, '|').front(), 64, 10'000);
        const ParsedYaml right = parseYaml(split(input, '|').back(), 64, 10'000);
        QVERIFY(left.document && right.document);
        COMPARE_TEXT(json::equal(left.document->root(), right.document->root()) ? "equal" : "differs", expected);
    }
};

const plandiff::testing::Suite<TestYaml> suite("yaml");

} // namespace yaml_suite

#include "tst_yaml.moc"
