// Documents inside strings: taking them apart, their limits, and the secrets in them.
#include "core/json/canonical.h"
#include "core/text/embedded.h"
#include "tests/support/checks.h"
#include "tests/support/encodings.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <random>

namespace embedded_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::string opened(std::string_view text) {
    const Embedded embedded = takeApart(text);
    if (!embedded.document) {
        return embedded.unchecked ? "unchecked" : "plain";
    }
    return concat(nameOf(embedded.layer), " ", json::canonical(embedded.root()));
}

/// `marked` is sensitive, and `copy` is not.
std::string planWith(const std::string& marked, const std::string& copy) {
    const std::string plan = planOf({creating("{'marked':@1,'copy':@2}", "'after_sensitive':{'marked':true}")});
    return replaced(replaced(plan, "@2", jsonString(copy)), "@1", jsonString(marked));
}

std::string shownOf(const std::string& marked, const std::string& copy) {
    return everythingShown(compare(planOf({}), planWith(marked, copy)));
}

std::string encodedOnce(const std::string& text, std::mt19937& random) {
    switch (random() % 11) {
    case 0:
        return R"({"a":[{"b":)" + jsonString(text) + R"(}],"n":1})";
    case 1:
        return jsonString(text + "\n");
    case 2:
        return "top:\n  inner: " + jsonString(text) + "\n# a comment\nn: 1\n";
    case 3:
        return "files:\n  - content: |\n      " + replaced(text, "\n", "\n      ") + "\n";
    case 4:
        return base64Of(text);
    case 5:
        return base64Of(text, 76);
    case 6:
        return base64Of(gzipOf(text));
    case 7:
        return "#!/bin/sh\necho " + base64Of(text) + " | base64 -d\n";
    case 8:
        return "#!/bin/sh\ncurl -d " + jsonString(R"({"x":)" + jsonString(text) + "}") + "\n";
    case 9:
        return "Content-Transfer-Encoding: base64\r\n\r\n" + base64Of(gzipOf(text), 76) + "\r\n--END--\r\n";
    default:
        return "#!/bin/sh\ncat <<EOF\n" + text + "\nEOF\n";
    }
}

} // namespace

class TestEmbedded : public QObject {
    Q_OBJECT

private slots:
    void layers_data() {
        addTextRows({
            {"JSON", R"( {"b":1.50,"a":[]} )", R"(JSON {"a":[],"b":1.5})"},
            {"YAML", "b: [1, x]\na:\n  c: ~\n", R"(YAML {"a":{"c":null},"b":[1,"x"]})"},
            {"YAML keeps how a number is spelt", "a: 1.10\nb: '1.10'\nc: yes\n",
             R"(YAML {"a":1.10,"b":"1.10","c":yes})"},
            {"comments", "#cloud-config\né: 'x # y' # z\n",
             "YAML {\"(comments)\":[\"#cloud-config\",\"# z\"],\"é\":\"x # y\"}"},
            {"aliases and tags", "a: &x {k: !Ref v}\nb: *x\n",
             R"(YAML {"a":{"k":{"!Ref":"v"}},"b":{"k":{"!Ref":"v"}}})"},
            {"several documents", "---\na: 1\n---\n---\nb: 2\n", R"(YAML [{"a":1},{"b":2}])"},
            {"a key twice", "a: 1\na: 2\n", "plain"},
            {"a script", "#!/bin/sh\necho a: b\n", "plain"},
            {"one line", "note: this", "plain"},
            {"base64", base64Of("echo hello, world\n"), R"(base64 "echo hello, world\n")"},
            {"gzip", base64Of(gzipOf("echo hi\n"), 76), R"(base64 gzip "echo hi\n")"},
            {"cut gzip", base64Of(gzipOf("echo hello, world\n")).substr(0, 28), "plain"},
            {"a digest", "RrvC+nFEhW6HddMIlxrLchNZExobogu3UaLhP0xraj8=", "plain"},
        });
    }

    void layers() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        COMPARE_TEXT(opened(input), expected);
    }

    void whatIsPastALimitIsHidden() {
        std::string laughs = "a0: &a0 [canary, canary, canary, canary]\n";
        for (int i = 1; i < 30; ++i) {
            laughs += replaced(replaced("aN: &aN [*aM, *aM, *aM, *aM]\n", "N", std::to_string(i)), "M",
                               std::to_string(i - 1));
        }
        const std::string deepJson = std::string(100, '[') + "\"canary\"" + std::string(100, ']');
        const std::string bomb = base64Of(gzipOf("canary" + std::string(4000000, 'a')));
        std::string onion = "a canary in the middle";
        for (int i = 0; i < 14; ++i) {
            onion = base64Of(onion);
        }
        for (const std::string& text : {laughs, deepJson, "a: " + deepJson + "\n", bomb}) {
            COMPARE_TEXT(opened(text), "unchecked");
        }
        for (const std::string& text : {laughs, deepJson, bomb, onion, "echo " + bomb}) {
            const std::string shown = withBase64Decoded(shownOf("other", text));
            VERIFY_HAS(shown, "(sensitive)");
            VERIFY_LACKS(shown, "canary");
        }
    }

    void aPlantedSecretSurvivesNoNestingOfEncodings() {
        std::mt19937 random(12);
        for (int round = 0; round < 150; ++round) {
            const auto words =
                perSide([&](Side) { return concat("Qz", std::to_string(1000000 + (random() % 9000000)), "w"); });
            const std::string_view awkward = std::array{"", "\"<é", ": #", " '"}.at(random() % 4);
            const auto secrets = perSide([&](Side side) { return concat("k", awkward, words[side]); });
            // The secret is marked as it is, or as a leaf of a document.
            PerSide<std::string> marked = secrets;
            PerSide<std::string> copies = secrets;
            const auto encode = [&](PerSide<std::string>& texts) {
                std::mt19937 same = random;
                texts = {encodedOnce(texts.left, same), encodedOnce(texts.right, random)};
            };
            if (random() % 3 == 0) {
                marked =
                    perSide([&](Side side) { return base64Of("db:\n  - code: " + jsonString(secrets[side]) + "\n"); });
            }
            for (std::size_t layers = 1 + (random() % 4); layers > 0; --layers) {
                encode(copies);
            }
            const std::string right = planWith(marked.right, copies.right);
            const std::string shown =
                withBase64Decoded(everythingShown(compare(planWith(marked.left, copies.left), right)) +
                                  everythingShown(compare(planOf({}), right)));
            VERIFY_HAS(shown, "copy");
            QVERIFY2(!contains(shown, words.left) && !contains(shown, words.right), copies.right.c_str());
        }
    }

    void whatSurroundsASecretStaysReadable() {
        VERIFY_HAS(shownOf("heron-invented-7", base64Of(gzipOf("#!/bin/sh\nenrol heron-invented-7 --pool a"))),
                   "\"#!/bin/sh\\nenrol (sensitive) --pool a\"");
        VERIFY_HAS(shownOf("x", "db:\n  password: |\n    two\n    words\n  host: h1\n"),
                   "yamlencode({db = {host = \"h1\", password = (sensitive)}})");
    }

    void theLeavesOfASecretDocumentAreSecret() {
        const std::string document = R"({"db":{"list":["deep-invented-1"],"pin":"abcd","tier":"web"}})";
        VERIFY_LACKS(shownOf(document, "x deep-invented-1"), "deep-invented");
        VERIFY_LACKS(shownOf(document, "pin: abcd\nn: 1\n"), "abcd");
        VERIFY_HAS(shownOf(document, "web"), "\"web\"");
    }

    void anImperfectDocumentIsSearchedToo_data() {
        addTextRows({
            {"a key twice in YAML", "n: 1\nn: 2\ndb:\n  KEY:\n    - deep-invented-1\n", ""},
            {"the secret's key twice", "KEY: deep-invented-1\nKEY: other\n", ""},
            {"a key twice in JSON", R"({"n":1,"n":2,"KEY":{"a":"deep-invented-1"}})", ""},
            {"a trailing comma", "\t[{\"KEY\":[\"deep-invented-1\",],},]", ""},
        });
    }

    void anImperfectDocumentIsSearchedToo() {
        QFETCH(std::string, input);
        COMPARE_TEXT(opened(input), "plain");
        VERIFY_HAS(shownOf("other", replaced(input, "KEY", "code")), "deep-invented");
        VERIFY_LACKS(shownOf("other", replaced(input, "KEY", "secrets")), "deep-invented");
        VERIFY_LACKS(shownOf(replaced(input, "KEY", "code"), "x deep-invented-1"), "deep-invented");
    }

    void aCommentIsComparedLikeTheRest() {
        const std::string rows = outline(compare(planWith("x", "# old\na: 1\n"), planWith("x", "# new\na:   2\n")));
        VERIFY_HAS(rows, "\"# old\" | \"# new\"");
        VERIFY_HAS(rows, "copy (YAML) a: 1 | 2");
    }
};

const plandiff::testing::Suite<TestEmbedded> suite("embedded");

} // namespace embedded_suite

#include "tst_embedded.moc"
