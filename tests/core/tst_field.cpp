// Each folder of tests/field is a situation from real work, with what its report must and must not say.
// PLANDIFF_UPDATE_GOLDENS=1 rewrites their report.txt.
#include "core/base/unicode.h"
#include "core/json/parser.h"
#include "tests/support/checks.h"
#include "tests/support/encodings.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace field_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

struct Situation {
    explicit Situation(const std::filesystem::path& where)
        : folder(where), document(json::parseEmbedded(readFile(where / "case.json"))) {}

    json::Value operator[](std::string_view key) const { return document->root()[key]; }

    Report report(bool swapped = false) const {
        const auto plans = perSide([&](Side side) {
            const std::string name = concat(nameOf(swapped ? opposite(side) : side), ".json");
            return loadPlan(sourceFromBytes(name, readFile(folder / name)));
        });
        return explain(plans, {.strictFingerprint = true});
    }

    std::filesystem::path folder;
    std::unique_ptr<json::Document> document;
};

} // namespace

class TestField : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<std::string>("folder");
        for (const std::filesystem::path& folder : allCases("field")) {
            QTest::newRow(folder.filename().c_str()) << folder.string();
        }
    }

    void nothingFalseIsCalledOut() {
        QFETCH_GLOBAL(std::string, folder);
        const Situation pair(folder);
        for (const bool swapped : {false, true}) {
            const Report report = pair.report(swapped);
            COMPARE_TEXT(nameOf(report.verdict), pair["verdict"].text());
            for (const json::Value kind : pair["callouts"]) {
                VERIFY_HAS(calloutsOf(report), kind.text());
            }
            for (const json::Value kind : pair["no_callouts"]) {
                VERIFY_LACKS(calloutsOf(report), kind.text());
            }
        }
    }

    void nothingRealIsFoldedAway() {
        QFETCH_GLOBAL(std::string, folder);
        const Situation pair(folder);
        for (const Format format : {Format::Text, Format::Markdown}) {
            const std::string shown = replaced(render(pair.report(), format), "\\", "");
            for (const json::Value needle : pair["needles"]) {
                VERIFY_HAS(shown, needle.text());
            }
        }
    }

    void theReviewIsShort() {
        QFETCH_GLOBAL(std::string, folder);
        const Situation pair(folder);
        const std::string text = render(pair.report(), Format::Text);
        for (const json::Value wanted : pair["shows"]) {
            VERIFY_HAS(replaced(text, "\\", ""), wanted.text());
        }
        // That is an estimate of a fair length, so that no pair needs a fold of its own.
        if (pair["most_lines"].exists()) {
            QVERIFY(std::ranges::count(text, '\n') * 2 <= 3 * std::stol(std::string(pair["most_lines"].text())));
        }
        QVERIFY(
            std::ranges::all_of(split(text, '\n'), [](std::string_view line) { return characterCount(line) <= 160; }));
        for (const json::Value move : pair["moves"]) {
            VERIFY_HAS(text, concat("from = ", move.at(0).text(), "\n          to   = ", move.at(1).text(), "\n"));
        }
    }

    void theTopSaysWhetherTheEditsAreTheSame() {
        QFETCH_GLOBAL(std::string, folder);
        const Situation pair(folder);
        const Overview::Edits edits = pair.report().overview.edits;
        QCOMPARE(edits == Overview::Edits::Same,
                 json::equal(pair["fingerprints"]["left"]["edits2"], pair["fingerprints"]["right"]["edits2"]));
        if (pair["nothing_new"].exists()) {
            QCOMPARE(edits != Overview::Edits::Differ, pair["nothing_new"].isTrue());
        }
    }

    void noSecretIsShown() {
        QFETCH_GLOBAL(std::string, folder);
        const Situation pair(folder);
        const std::string shown = withBase64Decoded(everythingShown(pair.report()));
        VERIFY_HAS(shown, pair["fingerprints"]["left"]["stable1"].text());
        for (const json::Value secret : pair["hides"]) {
            VERIFY_LACKS(shown, secret.text());
        }
    }

    void textReport() {
        QFETCH_GLOBAL(std::string, folder);
        const Situation pair(folder);
        const std::string text = render(pair.report(), Format::Text);
        if (qEnvironmentVariableIsSet("PLANDIFF_UPDATE_GOLDENS")) {
            writeFile(pair.folder / "report.txt", text);
        }
        COMPARE_TEXT(text, readFile(pair.folder / "report.txt"));
    }
};

const plandiff::testing::Suite<TestField> suite("field");

} // namespace field_suite

#include "tst_field.moc"
