// Each folder of tests/cases is a real pair of plans. PLANDIFF_UPDATE_GOLDENS=1 rewrites their report.txt.
#include "core/json/canonical.h"
#include "core/json/parser.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <set>

namespace cases_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

struct Case {
    explicit Case(const std::filesystem::path& where)
        : folder(where), document(json::parseEmbedded(readFile(where / "case.json"))) {
        for (const Side side : bothSides) {
            const std::string name = concat(nameOf(side), ".json");
            plans[side] = loadPlan(sourceFromBytes(name, readFile(folder / name)));
        }
        if (std::filesystem::exists(folder / "schema.json")) {
            schemas.push_back(loadSchema(readSource(folder / "schema.json")));
        }
    }

    json::Value operator[](std::string_view key) const { return document->root()[key]; }
    Report report(const SchemaPtr& schema = nullptr, bool swapped = false) const {
        return explain(swapped ? PerSide<PlanPtr>{plans.right, plans.left} : plans,
                       {.schema = schema, .strictFingerprint = true});
    }

    std::filesystem::path folder;
    std::unique_ptr<json::Document> document;
    PerSide<PlanPtr> plans;
    std::vector<SchemaPtr> schemas{nullptr};
};

bool holds(json::Value list, std::string_view text) {
    return std::ranges::any_of(list, [&](json::Value item) { return item.text() == text; });
}

/// Paths are matched without their indexes, and one may stop early at a secret.
bool meets(const CalloutItem& found, json::Value wanted, bool mayStopEarly) {
    std::string foundKeys;
    std::string wantedKeys;
    for (const PathStep& step : found.path) {
        foundKeys += step.index() == 0 ? std::get<std::string>(step) + "/" : "";
    }
    for (const json::Value step : wanted["path"]) {
        wantedKeys += step.isString() ? concat(step.text(), "/") : "";
    }
    return holds(wanted["kinds"], nameOf(found.advice->callout)) &&
           isOneOf(wanted["certainty"].text(), {"any", found.advice->certain ? "certain" : "possible"}) &&
           (!wanted["address"].exists() || found.address == wanted["address"].text()) &&
           (foundKeys.starts_with(wantedKeys) ||
            (mayStopEarly && !foundKeys.empty() && wantedKeys.starts_with(foundKeys)));
}

bool isFalseAlarm(const CalloutItem& found, const Case& pair) {
    const std::string_view kind = nameOf(found.advice->callout);
    const auto isLabelled = [&](json::Value label) {
        return (holds(label["kinds"], kind) || label["kind"].text() == kind) &&
               found.address == label["address"].text();
    };
    return !isOneOf(kind, {"revert", "likely-rename", "partial-plan"}) &&
           !(pair["undecidable"].isTrue() && !found.advice->certain) &&
           std::ranges::none_of(pair["callouts"], isLabelled) &&
           std::ranges::none_of(pair["true_but_unprovable"], isLabelled);
}

} // namespace

class TestCases : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<std::string>("folder");
        for (const std::filesystem::path& folder : allCases()) {
            QTest::newRow(folder.filename().c_str()) << folder.string();
        }
    }

    void verdictAndFingerprints() {
        QFETCH_GLOBAL(std::string, folder);
        const Case pair(folder);
        for (const bool swapped : {false, true}) {
            const Report report = pair.report(nullptr, swapped);
            const json::Value prints = pair["fingerprints"][swapped ? "right" : "left"];
            COMPARE_TEXT(nameOf(report.verdict), pair["verdict"].text());
            COMPARE_TEXT(report.plans.left.stableFingerprint, prints["stable1"].text());
            COMPARE_TEXT(report.plans.left.strictFingerprint, prints["strict1"].text());
            QCOMPARE(std::ranges::count(report.order, OrderClass::Hint, &OrderItem::orderClass) > 0,
                     pair["hints_reordered"].isTrue());

            std::set<std::string> named;
            for (const auto& [left, right] : report.resources) {
                named.insert({left.value_or(right.value_or("")), right.value_or(left.value_or(""))});
            }
            QVERIFY(std::ranges::equal(named, pair["resources_that_differ"], {}, {}, &json::Value::text));
        }
    }

    void calloutsWhicheverSideIsEarlier() {
        QFETCH_GLOBAL(std::string, folder);
        const Case pair(folder);
        for (const SchemaPtr& schema : pair.schemas) {
            for (const bool swapped : {false, true}) {
                const Report report = pair.report(schema, swapped);
                for (const json::Value wanted : pair["callouts"]) {
                    const auto isIt = [&](const CalloutItem& found) {
                        return meets(found, wanted, !schema && pair["secrets"].size() > 0);
                    };
                    QVERIFY2(std::ranges::any_of(report.callouts, isIt), json::canonical(wanted).c_str());
                }
                QVERIFY2(std::ranges::none_of(report.callouts,
                                              [&](const CalloutItem& found) { return isFalseAlarm(found, pair); }),
                         calloutsOf(report).c_str());
            }
        }
    }

    void noSecretIsShown() {
        QFETCH_GLOBAL(std::string, folder);
        const Case pair(folder);
        for (const SchemaPtr& schema : pair.schemas) {
            const std::string shown = everythingShown(pair.report(schema));
            VERIFY_HAS(shown, pair["fingerprints"]["left"]["stable1"].text());
            for (const json::Value secret : pair["secrets"]) {
                VERIFY_LACKS(shown, secret.text());
            }
        }
    }

    void aReportThatIsOnlyPrintedReadsTheSame() {
        QFETCH_GLOBAL(std::string, folder);
        const Case pair(folder);
        const Report whole = pair.report();
        const Report printed = explain(pair.plans, {.strictFingerprint = true, .isOnlyPrinted = true});
        for (const Format format : {Format::Text, Format::Markdown, Format::Html, Format::Json}) {
            for (const bool everyRow : {false, true}) {
                COMPARE_TEXT(render(printed, format, {.everyRow = everyRow}),
                             render(whole, format, {.everyRow = everyRow}));
            }
        }
    }

    void textReport() {
        QFETCH_GLOBAL(std::string, folder);
        const Case pair(folder);
        const std::string text = render(pair.report(), Format::Text);
        if (qEnvironmentVariableIsSet("PLANDIFF_UPDATE_GOLDENS")) {
            writeFile(pair.folder / "report.txt", text);
        }
        COMPARE_TEXT(text, readFile(pair.folder / "report.txt"));
        for (const json::Value word : pair["shows"]) {
            VERIFY_HAS(replaced(text, "\\\"", "\""), word.text());
        }
    }
};

const plandiff::testing::Suite<TestCases> suite("cases");

} // namespace cases_suite

#include "tst_cases.moc"
